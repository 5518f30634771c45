"""Errors for input that cannot be used. An illegal move is not one of them: it gets a ruling."""


class InputError(ValueError):
    """The message is kept as an English template and its values, so that a front can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[object, ...]:
        # The default would format the finished message a second time.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class NotationError(InputError):
    """Text that is not a card or a play."""


class RecordError(InputError):
    """A fault at one line of a record."""

    def __init__(self, line: int, cause: InputError) -> None:
        super().__init__("line {line}: {cause}", line=line, cause=cause)
        self.line = line
        self.cause = cause
