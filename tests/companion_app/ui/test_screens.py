"""Every screen of the real window, at several sizes and in both languages."""

import re
from itertools import combinations

import pytest

from benchmarks.screenshots import SIZES, tour
from benchmarks.tours.practice import practice_tour


@pytest.mark.parametrize(("size", "language"), list(zip(SIZES, ["ja", "ja", "en"], strict=True)), ids=str)
def test_nothing_on_any_screen_is_clipped_overlapping_or_untranslated(launch, size, language):
    player = launch(size=size, language=language)
    check_screens(player, tour(player), size, language)


def test_nothing_on_a_phones_practice_screens_is_clipped_overlapping_or_untranslated(launch):
    player = launch(size=(360, 800), language="ja")
    player.tap("Home screen")
    check_screens(player, practice_tour(player), (360, 800), "ja")


def check_screens(player, screens, size, language):
    for screen in screens:
        player.frames()
        labels = [one for one in player.widgets() if getattr(one, "content", "")]
        assert labels
        for label in labels:
            where = screen, label.content
            assert label.texture_size[0] <= label.width, where
            assert label.texture_size[1] <= label.height + label.font_size / 2, where
            assert label.font_size >= 9, where
            if language == "ja" and screen != "files":
                words = re.sub(r"English|Chrome|https?:\S+|\S+minutes\S+", "", label.content)
                assert not re.search("[a-z]{3}", words), where
        scrolled = {part for one in player.widgets() if hasattr(one, "scroll_to") for part in one.walk(restrict=True)}
        boxes = {one: (*one.to_window(*one.pos), *one.to_window(one.right, one.top)) for one in set(labels) - scrolled}
        for label, (left, bottom, right, top) in boxes.items():
            assert min(left, bottom, size[0] - right, size[1] - top) >= -1, (screen, label.content)
        for (first, a), (second, b) in combinations(boxes.items(), 2):
            overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
            assert overlap <= 1, (screen, first.content, second.content)
