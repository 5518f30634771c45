import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pillow_heif import register_heif_opener

from companion_app.demo import PICTURES
from vision import PictureError, load_picture

register_heif_opener()
ORIGINAL = Image.open(PICTURES[0]).resize((641, 361))
UNDO_TURN = {
    2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90",
    7: "TRANSVERSE", 8: "ROTATE_270",
}  # fmt: skip


def difference(path, expected=ORIGINAL):
    return np.abs(load_picture(path)[..., ::-1].astype(int) - np.array(expected.convert("RGB"))).mean()


def encoded(kind, picture=ORIGINAL):
    content = io.BytesIO()
    picture.save(content, kind)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("写真 １.jpg", "RGB", {"progressive": True}),
        ("cmyk.jpg", "CMYK", {}),
        ("bad-profile.jpg", "CMYK", {"icc_profile": b"junk"}),
        ("alpha.png", "RGBA", {}),
        ("palette.png", "P", {}),
        ("a.webp", "RGBA", {}),
        ("a.bmp", "RGB", {}),
        ("IMG_0001.HEIC", "RGB", {}),
        ("really-a-png.jpg", "RGB", {"format": "PNG"}),
        ("two-frames.jpg", "RGB", {"format": "MPO", "save_all": True, "append_images": [ORIGINAL.rotate(180)]}),
    ],
)
def test_formats_read_alike(tmp_path, reader, name, mode, options):
    (ORIGINAL.quantize() if mode == "P" else ORIGINAL.convert(mode)).save(tmp_path / name, **options)
    assert difference(tmp_path / name) < 4
    assert " ".join(map(str, reader.read(load_picture(tmp_path / name)).cards)) == "6S QH AD"


@pytest.mark.parametrize(
    ("suffix", "turn"), [*(("jpg", turn) for turn in UNDO_TURN), ("png", 6), ("webp", 8), ("heic", 6)]
)
def test_exif_turns(tmp_path, suffix, turn):
    exif = Image.Exif()
    exif[0x0112] = turn
    ORIGINAL.transpose(Image.Transpose[UNDO_TURN[turn]]).save(tmp_path / f"a.{suffix}", exif=exif.tobytes())
    assert difference(tmp_path / f"a.{suffix}") < 4


def test_sixteen_bit_grey(tmp_path):
    grey = ORIGINAL.convert("L")
    Image.fromarray(np.array(grey).astype(np.uint16) * 257).save(tmp_path / "a.png")
    assert difference(tmp_path / "a.png", grey) == 0


def test_what_is_transparent_does_not_show(tmp_path):
    hidden = ORIGINAL.convert("RGBA")
    hidden.putalpha(0)
    hidden.save(tmp_path / "a.png")
    assert load_picture(tmp_path / "a.png").min() == 255


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "HEIF"])
@pytest.mark.parametrize("share", [0.002, 0.5, 0.95])
def test_a_cut_off_file_is_refused(tmp_path, kind, share):
    content = encoded(kind)
    (tmp_path / "a").write_bytes(content[: int(len(content) * share)])
    with pytest.raises(PictureError, match=r"cut off|not a whole"):
        load_picture(tmp_path / "a")


def png_that_claims(side):
    png = encoded("PNG", Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_only_pillows_warnings_are_silenced(tmp_path):
    (tmp_path / "a.png").write_bytes(png_that_claims(11_000))
    script = """
import sys, warnings, vision
try:
    vision.load_picture(sys.argv[1])
except vision.PictureError:
    warnings.warn("another warning")
"""
    # In a process of its own, because pytest replaces the warning filters.
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], capture_output=True, text=True, check=True)
    assert "another warning" in run.stderr
    assert "DecompressionBomb" not in run.stderr


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")  # pytest drops the filter set on import
@pytest.mark.parametrize("side", [11_000, 60_000])
def test_an_oversized_picture_is_refused_from_its_header(tmp_path, side):
    (tmp_path / "a.png").write_bytes(png_that_claims(side))
    with pytest.raises(PictureError, match="120 megapixels"):
        load_picture(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "no such file"), ("empty", "is empty"), ("text", "not a whole"), (".", "folder")]
)
def test_what_is_no_picture(tmp_path, name, cause):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("6QA")
    with pytest.raises(PictureError, match=cause):
        load_picture(tmp_path / name)


@given(kind=st.sampled_from(["JPEG", "PNG", "WEBP", "BMP"]), at=st.integers(0, 150), byte=st.integers(0, 255))
def test_a_damaged_file_gives_pixels_or_a_clear_error(tmp_path_factory, kind, at, byte):
    content = bytearray(encoded(kind, ORIGINAL.resize((24, 16))))
    content[at % len(content)] = byte
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    try:
        shape = load_picture(path).shape
    except PictureError:
        return
    assert shape[2:] == (3,)
