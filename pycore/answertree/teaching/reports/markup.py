"""Makes a script's HTML safe and self-contained, with formulas that need no JavaScript."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

import nh3
from latex2mathml.converter import convert
from markupsafe import Markup

_LONGEST_FORMULA = 5000
_FORMULA = re.compile(r'<span data-tex="([^"]*)"( data-display(?:="[^"]*")?)?></span>')
_DEFINES_MACROS = re.compile(r"\\(?:def|(?:re)?newcommand|newenvironment|DeclareMathOperator)\b")
# Browsers stretch a bracket only with a mathematics font, which many phones lack. CSS draws ours.
_FENCED_TABLE = re.compile(
    r"<mo[^>]*>(&#x0005B;|&#x00028;|&#x0007C;|[\[(|])</mo>((?:<mrow>)*)<mtable"
    r"((?:(?!<mtable).)*?</mtable>(?:</mrow>)*)<mo[^>]*>(?:&#x0005D;|&#x00029;|&#x0007C;|[\])|])</mo>"
)
_SIGN_AFTER_EQUALS = re.compile(r"(<mo>&#x0003D;</mo><mo)(>&#x02212;)")
_FENCES = {"[": "square", "(": "round", "|": "bars"}


def _names(names: str) -> set[str]:
    return set(names.split())


_TAGS = _names(
    "a b blockquote br caption code dd del details div dl dt em figcaption figure h3 h4 h5 h6 hr i "
    "img ins kbd li mark ol p pre s samp small span strong sub summary sup table tbody td tfoot th "
    "thead tr u ul var "
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover "
    "svg circle defs ellipse g line marker path polygon polyline rect text tspan"
)
_ATTRIBUTES = {
    "*": _names(
        "aria-label role dir colspan rowspan width height "
        "accent accentunder columnalign columnlines display displaystyle fence form linethickness "
        "lspace mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy "
        "cx cy d dominant-baseline dx dy fill fill-opacity font-size font-style font-weight "
        "marker-end marker-start opacity points r rx ry stroke stroke-dasharray stroke-linecap "
        "stroke-linejoin stroke-opacity stroke-width text-anchor transform viewBox x x1 x2 y y1 y2"
    ),
    "a": {"href"},
    "img": {"src", "alt"},
    "marker": _names("id markerHeight markerWidth orient refX refY"),
    "mtable": {"data-fence"},
}


class Sanitiser:
    def __init__(self, pictures: Mapping[str, Path]) -> None:
        self._pictures = pictures
        self._cleaner = nh3.Cleaner(
            tags=_TAGS,
            attributes=_ATTRIBUTES,
            attribute_filter=self._attribute,
            clean_content_tags={"script", "style", "title", "desc"},
            url_schemes={"https", "http", "data"},
        )

    def html(self, source: str) -> Markup:
        # Formulas first: their MathML is made from a student's text, and so is cleaned too.
        source = _FORMULA.sub(lambda at: _mathml(html.unescape(at[1]), bool(at[2])), source)
        return Markup(self._cleaner.clean(source.encode(errors="replace").decode()))

    def formula(self, tex: str) -> Markup:
        return self.html(f'<span data-tex="{html.escape(tex)}"></span>')

    def _attribute(self, tag: str, name: str, value: str) -> str | None:
        if (tag, name) == ("img", "src") and not value.startswith("data:image/"):
            plain = value.removeprefix("./")
            picture = self._pictures.get(plain) or self._pictures.get(unquote(plain))
            return _data_url(picture) if picture else None
        if name == "href" and not value.startswith(("https://", "http://")):
            return None
        return value


@lru_cache(maxsize=2048)
def _mathml(tex: str, display: bool) -> str:
    as_typed = f"<code>{html.escape(tex)}</code>"
    if len(tex) > _LONGEST_FORMULA or _DEFINES_MACROS.search(tex):
        return as_typed
    try:
        mathml = convert(_as_tables(tex), display="block" if display else "inline")
    except Exception:  # it has many kinds of error, and no base class for them
        return as_typed
    return _FENCED_TABLE.sub(_draw_fences, _SIGN_AFTER_EQUALS.sub(r'\1 form="prefix"\2', mathml))


def _as_tables(tex: str) -> str:
    r"""The converter lays out `align*`, but not its spelling inside a formula."""
    return re.sub(r"\\(begin|end)\{(?:aligned|align|gathered)\}", r"\\\1{align*}", tex)


def _draw_fences(found: re.Match[str]) -> str:
    return f'{found[2]}<mtable data-fence="{_FENCES[html.unescape(found[1])]}"{found[3]}'


@lru_cache(maxsize=32)
def _data_url(picture: Path) -> str | None:
    try:
        data = base64.b64encode(picture.read_bytes()).decode()
    except OSError:
        return None
    return f"data:{mimetypes.guess_type(picture)[0] or 'image/png'};base64,{data}"
