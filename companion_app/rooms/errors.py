"""Why an order was refused, beyond its being malformed. Nothing has been changed."""

from daifugo import InputError


class NotNowError(InputError):
    """It is not the sender's to give now."""


class NotFoundError(InputError):
    """There is no such room or game."""


class TooMuchError(InputError):
    """It is past a limit on how many, or how often."""
