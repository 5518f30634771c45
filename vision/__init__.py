"""From pixels to cards. It knows cards, not rules. The public names are those listed here."""

from vision.capture.pictures import PictureError, load_picture
from vision.read.reader import Reader
from vision.read.reading import Reading, SeenCard

__all__ = ["PictureError", "Reader", "Reading", "SeenCard", "load_picture"]
