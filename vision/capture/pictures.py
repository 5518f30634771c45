"""Picture files, as phones and editors save them, to upright BGR pixels."""

import io
import os
import stat
import warnings
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError, features

from daifugo import InputError
from vision.arrays import Pixels

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".heic", ".heif")
MAX_MEGAPIXELS = 120
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
_STRIP = 128  # rows

# Pillow warns of large pictures, for which we have a limit of our own, and of odd EXIF blocks.
# The filter is set once, because changing the filters around each call is not thread-safe.
warnings.filterwarnings("ignore", module=r"PIL\.")


class PictureError(InputError):
    """A file that cannot be read as a picture."""


def load_picture(path: str | Path) -> Pixels:
    _check_file(path)
    return _upright(path, MAX_MEGAPIXELS)


def decode_picture(content: bytes, megapixels: int = MAX_MEGAPIXELS) -> Pixels:
    return _upright(io.BytesIO(content), megapixels)


@cache
def _formats() -> tuple[str, ...]:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:  # Android builds have no HEIC library
        return _FORMATS
    register_heif_opener()
    return *_FORMATS, "HEIF"


def _upright(file: str | Path | io.BytesIO, megapixels: int) -> Pixels:
    try:
        with Image.open(file, formats=_formats()) as picture:
            if picture.width * picture.height > megapixels * 1_000_000:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(picture, in_place=True)
            return _as_pixels(_to_rgb(picture))
    except Image.DecompressionBombError:
        raise PictureError("the picture is over the limit of {limit} megapixels", limit=megapixels) from None
    except UnidentifiedImageError:
        if not features.check_module("webp"):  # on Android, which has no HEIC either
            raise PictureError("this is not a whole JPEG, PNG or BMP picture") from None
        raise PictureError("this is not a whole JPEG, PNG, WebP, BMP or HEIC picture") from None
    except PermissionError:
        raise PictureError("there is no permission to read the file") from None
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError):
        raise PictureError("the picture is cut off or damaged") from None


def _as_pixels(picture: Image.Image) -> Pixels:
    """Strip by strip, since Pillow hands over a whole picture by way of two more copies of it."""
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    for top in range(0, picture.height, _STRIP):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP, picture.height)))
        cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR, dst=pixels[top : top + _STRIP])
    return pixels


def _check_file(path: str | Path) -> None:
    try:
        status = os.stat(path)
    except PermissionError:
        raise PictureError("there is no permission to read the file") from None
    except (OSError, ValueError):
        raise PictureError("there is no such file") from None
    if not stat.S_ISREG(status.st_mode):
        raise PictureError("this is a folder or a device, not a file")
    if status.st_size == 0:
        raise PictureError("the file is empty")


def _to_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    # Android's Pillow has no colour management.
    if picture.mode == "CMYK" and (profile := picture.info.get("icc_profile")) and features.check_module("littlecms2"):
        picture = _through_profile(picture, profile)
    if picture.has_transparency_data:
        # On white, as viewers show it: a card's paper may be what is transparent.
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _through_profile(picture: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    try:
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode="RGB") or picture
    except ImageCms.PyCMSError:
        return picture
