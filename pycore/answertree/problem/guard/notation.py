"""Spells printed mathematics as Python does, so that sympy's parser reads `x²` and `√13`.

Left alone, it takes each for the name of a new symbol, and a right answer is marked wrong.
"""

import re
import unicodedata
from collections.abc import Callable, Container

from answertree.fields.lookalikes import LOWERED, RAISED_INTEGER
from answertree.fields.numerals import VULGAR_FRACTIONS, WITH_COMMAS, without_groups
from answertree.fields.pieces import outside_brackets

_OPERATORS = str.maketrans("×·⋅÷", "***/")
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
SIGNS = frozenset(f"⁰¹²³⁴⁵⁶⁷⁸⁹×·⋅÷√∛π∞{VULGAR_FRACTIONS}")

_FRACTION = re.compile(f"([0-9]*)([{VULGAR_FRACTIONS}])")
_ROOT = re.compile(r"([√∛]) ?(?:(?=\()|([0-9.]+|π|[^\W\d_](?![A-Za-z])))")
# As in `2√3` and `πr`. Not after a division: `1/2π` is unclear, and stays unreadable.
_BEFORE = re.compile(r"(?<![/\w.])([0-9.]+|[^\W\d]|(?<=\)))\s*(?=[√∛π])|(?<=\))(?=[√∛π])")
_AFTER = re.compile(r"(?<!/)π(?=[^\W\d²³]|\()")
_COUNTS = {"ncr": "binomial", "npr": "FallingFactorial"}
_COUNTING = re.compile(r"\bn[CcPp]r(?=\([^()]*,)")
_COMMA = re.compile(rf"-?{WITH_COMMAS.pattern}|,")


def as_python(text: str, names: Container[str]) -> str:
    """`names` are the script's own symbols, among which there may be a π.

    >>> as_python("2√3 + πr² - 1½", ())
    '2*sqrt(3) + pi*r**(2) - (1+1/2)'
    """
    if "π" in names:
        return as_python(text.replace("π", "\0"), ()).replace("\0", "π")
    text = _AFTER.sub("π*", _BEFORE.sub(lambda factor: f"{factor[1] or ''}*", text))
    text = _ROOT.sub(lambda root: _ROOTS[root[1]] + (f"({root[2]})" if root[2] else ""), text)
    text = RAISED_INTEGER.sub(lambda power: f"**({power[0].translate(LOWERED)})", text)
    text = _FRACTION.sub(_fraction, text).translate(_OPERATORS)
    # With a space, so that what is still joined on is an error and not a longer name.
    return (
        re.sub(r"(?<=\w)(?=[π∞])|(?<=[π∞])(?=\w)", " ", text).replace("π", "pi").replace("∞", "oo")
    )


def with_counting(text: str, is_scripts: Callable[[str], bool]) -> str:
    """Give a calculator's `nCr` and `nPr` sympy's names, unless the script has its own."""
    return _COUNTING.sub(lambda f: f[0] if is_scripts(f[0]) else _COUNTS[f[0].lower()], text)


def number_cut_by_comma(text: str) -> str:
    """Return what may be meant as one number, where Python would read a tuple.

    >>> [number_cut_by_comma(text) for text in ("-3,0", "x+0,5", "1, 2", "1,2,3", "f(1,2)")]
    ['-3,0', '0,5', '', '', '']
    """
    found = [each[0] for each in outside_brackets(text, _COMMA)]
    is_list = any(n == "," or (n.count(",") > 1 and without_groups(n) == n) for n in found)
    return found[0] if found and not is_list else ""


def _fraction(found: re.Match[str]) -> str:
    part = unicodedata.normalize("NFKD", found[2]).replace("⁄", "/")
    return f"({found[1]}+{part})" if found[1] else f"({part})"
