"""Stand-ins for a student's special characters, which markup then passes over as plain text.

They are Unicode noncharacters, which are reserved for just such internal use.
"""

import html
import re

_IN_TEX = {
    "<": "<",
    ">": ">",
    '"': '"',
    "'": "'",
    "&": r"\&",
    "$": r"\$",
    "%": r"\%",
    "#": r"\#",
    "{": r"\{",
    "}": r"\}",
    "\\": r"\text{\textbackslash}",
}
SPECIAL = "".join(_IN_TEX)
MASKS = {character: chr(0xFDD0 + index) for index, character in enumerate(SPECIAL)}

_VERBATIM_START, _VERBATIM_END = "\ufdee", "\ufdef"
_ANY_MASK = re.compile("[\ufdd0-\ufdef]")
_MASK_ALL = str.maketrans(MASKS)
_TO_HTML = str.maketrans({mask: html.escape(character) for character, mask in MASKS.items()})
_TO_TEX = str.maketrans({mask: _IN_TEX[character] for character, mask in MASKS.items()})


def without_masks(text: str) -> str:
    return text if text.isascii() else _ANY_MASK.sub("\ufffd", text)


def as_verbatim(text: str) -> str:
    """Mark text that is to be shown character for character, in a fixed width."""
    return _VERBATIM_START + text.translate(_MASK_ALL) + _VERBATIM_END


def verbatim_to_tags(text: str) -> str:
    joined = text.replace(_VERBATIM_END + _VERBATIM_START, "")
    return joined.replace(_VERBATIM_START, "<pre>").replace(_VERBATIM_END, "</pre>")


def unmask_html(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_HTML)


def unmask_tex(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_TEX)
