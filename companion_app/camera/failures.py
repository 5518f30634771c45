"""An exception on a thread that must go on, as an error that the players can be shown."""

import os
import traceback

from daifugo import InputError


def as_input_error(error: Exception) -> InputError:
    """With `DAIFUGO_DEBUG` set, an unexpected one prints its traceback first."""
    if isinstance(error, InputError):
        return error
    if os.environ.get("DAIFUGO_DEBUG"):
        traceback.print_exception(error)
    return InputError("unexpected error: {error}", error=repr(error))
