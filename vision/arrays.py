"""Names for the kinds of array."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs return arrays of any element type, so the aliases name intent only.
Pixels: TypeAlias = NDArray[Any]  # uint8: height × width, × 3 in BGR order
Floats: TypeAlias = NDArray[Any]
