"""The bundled demo pictures, which `python -m datasets.demo` draws with the project's own art."""

from pathlib import Path

PICTURES = tuple(sorted(Path(__file__).parent.glob("*.jpg")))
