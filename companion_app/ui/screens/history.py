"""History and Primes met have moved to `ui.review`."""

from companion_app.ui.review.history import HistoryPage
from companion_app.ui.review.primes import PrimesPage

__all__ = ["HistoryPage", "PrimesPage"]
