"""Why an expression was not evaluated.

Each is also the kind of error that a script expects from `eval`, so its own handlers still work,
and has a short text of its own, in case such a handler prints it.
"""

from answertree.messages import Refusal, say

_LONGEST_NAME = 30


class NotMathematics(Refusal):
    def __init__(self) -> None:
        super().__init__(say("problem.not_mathematics"))
        self.args = ("only mathematics can be used here",)


class UnknownName(Refusal, NameError):
    """The same for a name that exists and one that does not, so neither gives anything away."""

    def __init__(self, name: str) -> None:
        super().__init__(say("problem.unknown_name", name=name[:_LONGEST_NAME]))
        self.args = (f"{name[:_LONGEST_NAME]!r} cannot be used here",)


class TooLarge(Refusal, OverflowError):
    def __init__(self) -> None:
        super().__init__(say("problem.too_large"))
        self.args = ("this is too large to work out",)
