"""The error that is the author's fault, whatever the student answered."""


class Misuse(ValueError):
    """A helper was called with arguments that make no sense."""
