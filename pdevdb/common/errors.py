"""The one kind of error that users see."""


class PdevdbError(Exception):
    """A problem that the user can mend. Commands print it without a traceback."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        if not self.remedy:
            return self.cause
        return f"{self.cause.removesuffix('.')}. {self.remedy}"
