"""Result has moved to `ui.review`."""

from companion_app.ui.review.result import ResultPage

__all__ = ["ResultPage"]
