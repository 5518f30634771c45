import cv2
import pytest

from tests.online import Client


def test_home_hosts_the_online_game_until_it_is_stopped(player, monkeypatch, tmp_path):
    monkeypatch.setenv("DAIFUGO_LINK_HOST", "127.0.0.1")
    player.tap("Online", "Start hosting")
    player.sees("http://127.0.0.1:")
    player.screenshot(tmp_path / "screen.png")
    url = cv2.QRCodeDetector().detectAndDecode(cv2.imread(str(tmp_path / "screen.png")))[0]
    assert url == player.app.page.url
    player.tap_icon("back")
    guest = Client(url, "Aoi")
    assert guest.do("enter")["names"] == ["Aoi"]
    player.tap("Online", "Stop hosting")
    player.sees("Start hosting")
    with pytest.raises(ConnectionError):
        guest.get()
