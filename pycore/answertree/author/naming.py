"""The variables that an author names, as a string or as sympy's symbols."""

from collections.abc import Iterable
from typing import Any

from answertree.author.misuse import Misuse
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.tokens import can_name_variable


def named_variables(variables: Any) -> tuple[tuple[str, ...], dict[str, Any]]:
    """Return the variables' names, and the symbols that the author gave for them."""
    if isinstance(variables, str):
        listed = variables.replace(",", " ").split()
    elif isinstance(variables, Iterable):
        listed = list(variables)
    else:
        listed = [] if variables is None else [variables]
    by_name = {plain_mathematics(str(variable)): variable for variable in listed}
    for name in by_name:
        if not can_name_variable(name):
            raise Misuse(f"A student cannot type the variable {name!r}: use letters, as in x_1.")
    symbols = {name: given for name, given in by_name.items() if not isinstance(given, str)}
    return tuple(sorted(by_name)), symbols
