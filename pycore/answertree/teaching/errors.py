"""The error that is reported without a traceback."""


class UserError(Exception):
    """Something that the teacher can mend. The message names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
