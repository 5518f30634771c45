import cmath

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.nets.crops import Cropper
from vision.nets.searching import Region
from vision.plane import Axes, alignment, doubled, halved, mean_axis

vectors = st.builds(cmath.rect, st.floats(1, 500), st.floats(-3.14, 3.14))
reaches = st.floats(-3, 3)


@given(vectors, vectors, st.floats(0.4, 2.7), reaches, reaches)
def test_a_point_on_a_sheared_card_is_found_again(center, across, angle, x, y):
    card = Axes(center, across, across * cmath.rect(1.4, angle))
    assert card.locate(card.at(x, y)) == pytest.approx((x, y), abs=1e-6)
    assert card.holds(card.at(x, y), max(abs(x), abs(y)) + 0.01)
    assert not card.holds(card.at(x, y), max(abs(x), abs(y)) - 0.01)


@given(vectors)
def test_a_half_turn_changes_no_axis(axis):
    assert doubled(axis) == pytest.approx(doubled(-axis))
    assert abs(halved(doubled(axis))) == pytest.approx(abs(axis))
    assert abs(alignment(mean_axis([axis, -axis]), axis)) == pytest.approx(1)


@given(st.lists(st.tuples(st.integers(20, 280), st.integers(20, 180)), min_size=1, max_size=5), st.floats(0.4, 2))
def test_a_turned_region_shows_each_of_its_points_where_its_view_says(points, scale):
    view = Region.around(np.array(points), 10, scale).view
    for x, y in points:
        image = np.zeros((200, 300, 3), np.uint8)
        image[y - 3 : y + 4, x - 3 : x + 4] = 255
        place = (complex(x + 0.5, y + 0.5) - view.origin) / view.step
        assert Cropper(image).view(view)[int(place.imag), int(place.real)].min() > 100
