"""History, Review and Primes met, in the real window."""


def test_a_record_is_imported_stepped_through_and_exported(player, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_dir", lambda: str(tmp_path / "書類"))
    (tmp_path / "bad.txt").write_text("A:(257)\nB:(9A)\nA:K\n")
    (tmp_path / "数譜.txt").write_bytes("葵:(257)\r\n蓮:(9A)\r\n葵:57[GC]\r\n葵:2#\r\n".encode("cp932"))
    player.tap("History")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "bad.txt"), 0, 0)
    assert player.sees("Line 3", "does not hold")
    player.window.dispatch("on_drop_file", bytes(tmp_path / "数譜.txt"), 0, 0)
    assert player.sees("1 / 2 · 葵", "Grothendieck")
    player.tap("▶", "Export")
    player.sees("The game is over.", "Saved as")
    [exported] = (tmp_path / "書類").iterdir()
    assert "葵:2#" in exported.read_text("utf-8")
    player.tap("Back", "Back", "Primes met", "葵")
    assert player.sees("★ 2")
