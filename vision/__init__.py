"""From pixels to cards. It knows cards, not rules. The public names are those listed here."""

from vision.pictures import PictureError, load_picture
from vision.reader import Reader
from vision.reading import Reading, SeenCard

__all__ = ["PictureError", "Reader", "Reading", "SeenCard", "load_picture"]
