"""The one kind of error that is the user's to mend."""


class BadInput(ValueError):
    """Input that cannot be used. The message is a plain sentence that names the cause.

    `example`, when given, is input of the same kind that would work.
    """

    def __init__(self, cause: str, example: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.example = example
