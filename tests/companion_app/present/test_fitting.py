"""How the window breaks and draws text. None of it needs a window."""

import re

import pytest
from babel.messages.pofile import read_po

from companion_app.present.language import LOCALES
from companion_app.ui.widgets.fitting import fit_text, shortened
from companion_app.ui.widgets.letters import ems, markup


def drawn(text):
    return re.sub(r"\[/?font[^]]*]", "|", markup(text))


def test_japanese_breaks_between_phrases():
    _size, text = fit_text("Bさんはカードを手札に戻し、山札から2枚引いてください。", 170, 200, 18)
    assert text.split() == ["Bさんはカードを", "手札に戻し、", "山札から", "2枚引いてください。"]


@pytest.mark.parametrize("width", [150, 320])
def test_no_line_of_any_japanese_message_starts_with_a_particle_or_punctuation(width):
    with (LOCALES / "ja.po").open("rb") as file:
        messages = [re.sub("{.*?}", "13", entry.string) for entry in read_po(file) if entry.id]
    for message in "\n".join(messages).splitlines():
        size, text = fit_text(message, width, 1000, 16)
        assert "".join(text.split()) == "".join(message.split())
        assert all(ems(line) * size <= width for line in text.splitlines())
        assert not re.search("\n([、。）」ーをはが]|[にへとでの][^ぁ-ん])", text), text


def test_a_long_name_keeps_its_end():
    assert shortened("勘解由小路 太郎左衛門", 5) == "勘解由…門"


def test_an_emoji_is_drawn_from_the_emoji_font():
    assert (drawn("葵😀"), drawn("Ren🐙"), drawn("❤\ufe0f")) == ("葵|😀|", "Ren|🐙|", "|❤|")
    assert "NotoEmoji" in markup("🐙")


def test_an_arabic_name_is_joined_and_turned_but_stays_before_its_number():
    assert drawn("محمد 13") == "|\ufeaa\ufee4\ufea4\ufee3| 13"


def test_powers_are_raised_and_other_markup_stays_text():
    assert markup("[b]葵 2^4", powers=True) == "&bl;b&br;葵 2[sup]4[/sup]"
    assert markup("[b]葵 ✓ 素数 ★♠") is None
