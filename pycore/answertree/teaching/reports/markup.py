"""Puts printed content on a feedback page, for the student's page's own renderer to draw.

Nothing here decides what HTML or TeX is allowed: web/shared does, once. A script's output travels
as an escaped attribute, around its text and MathML for a viewer that runs no JavaScript.
"""

import html
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup

from answertree.messages.catalogue import sentence
from answertree.problem.tags import BLOCKS
from answertree.teaching.jobs import Rounds
from answertree.teaching.reports.mathml import Content, typeset
from answertree.teaching.site import assets
from answertree.teaching.site.inline import script_hash, script_json
from answertree.teaching.site.kit import Kit

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_TO_DRAW = re.compile(r' data-(html|tex|typed)="([^"]*)">.*?(?=</div>)', re.DOTALL)
_FONT_FACE = re.compile(r"@font-face\{[^}]*url\(fonts/(KaTeX_([^)]+)\.woff2)\)[^}]*\}")
# KaTeX's fonts are most of a page's size, so these travel only with a command that may need them.
_RARE_FONTS = {
    "Bold": r"\\(\w*bf|bm|bold\w*)",
    "Main-Italic": r"\\(\w*it|emph|var[A-Z]\w*)",
    "Caligraphic": r"\\\w*cal",
    "Fraktur": r"\\\w*frak",
    "SansSerif": r"\\\w*sf",
    "Script": r"\\mathscr",
    "Typewriter": r"\\(\w*tt|verb)",
}

_Piece = tuple[str, Content]  # plain text, and what may be typeset in its place, if anything


def script_html(source: str) -> Markup:
    """Show what a script printed."""
    text = _stand_in("html", source, {})
    if text == source and not _RIGHT_TO_LEFT.search(text):
        return Markup(f'<div class="printed" dir="auto">{text}</div>')
    return _element("printed", "html", source)


def formula(tex: str) -> Markup:
    return _element("printed", "tex", tex)


def typed(text: str) -> Markup:
    """Show plain text, such as a student's answer or an option, with its formulas typeset."""
    if not re.search(r"\$|\\[(\[]", text) and not _RIGHT_TO_LEFT.search(text):
        return Markup('<div class="printed typed" dir="auto">{}</div>').format(text)
    return _element("printed typed", "typed", text)


def _element(classes: str, kind: str, source: str) -> Markup:
    attributes = f'class="{classes}" dir="auto" data-{kind}="{html.escape(source)}"'
    return Markup(f"<div {attributes}>{_stand_in(kind, source, {})}</div>")


class Renderer:
    def __init__(self, kit: Kit, *, mathml: bool = False) -> None:
        """`mathml` says that the host has a worker for KaTeX."""
        self._kit, self._mathml = kit, mathml

    def with_mathml(self, page: str) -> Rounds[str]:
        blocks = ((kind, html.unescape(source)) for kind, source in _TO_DRAW.findall(page))
        contents = {content: None for block in blocks for _, content in _pieces(*block) if content}
        if not (self._mathml and contents):
            return page
        made = yield from typeset([*contents])

        def block(found: re.Match[str]) -> str:
            kind, source = found.groups()
            return f' data-{kind}="{source}">{_stand_in(kind, html.unescape(source), made)}'

        return _TO_DRAW.sub(block, page)

    def finish(self, page: str, files: Mapping[str, Path], language: str) -> str:
        """Add to a page all that its printed content needs, and forbid it anything else."""
        pieces = _TO_DRAW.findall(page)
        sources = html.unescape("\n".join(source for _, source in pieces))
        styles, scripts = self._kit.text("web/printed.css"), list[tuple[str, str]]()
        if "data-tex" in sources or any(kind != "html" for kind, _ in pieces):
            styles = self._katex_styles(sources) + styles
            scripts.append(self._katex)
        data = ""
        if pieces:
            scripts.append(self._drawing)
            printed = html.unescape("\n".join(source for kind, source in pieces if kind == "html"))
            named = printed + unquote(printed)
            carried = {name: data_url(path) for name, path in files.items() if _shows(named, name)}
            about = script_json({"files": carried, "hint": sentence(language, "author.hint", {})})
            data = f'<script type="application/json" id="answertree-printed">{about}</script>\n'
        allowed = " ".join(digest for _, digest in scripts) or "'none'"
        head = (
            '<meta http-equiv="Content-Security-Policy" content="'
            f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; "
            "img-src data:; font-src data:; base-uri 'none'; form-action 'none'\">\n"
            f"<style>{styles}</style>\n"
        )
        before, _, after = page.replace("</head>", f"{head}</head>", 1).rpartition("</body>")
        return "".join([before, data, *(script for script, _ in scripts), "</body>", after])

    @cached_property
    def _katex(self) -> tuple[str, str]:
        return _script(self._kit.text("browser/katex.cjs"), self._kit.text("licences/katex.txt"))

    @cached_property
    def _drawing(self) -> tuple[str, str]:
        return _script(self._kit.text("web/feedback.js"))

    @cached_property
    def _font_faces(self) -> dict[str, str]:
        faces = {}
        for face in _FONT_FACE.finditer(self._kit.text("browser/katex.css")):
            font = assets.fixed(face[1], self._kit.files[f"browser/fonts/{face[1]}"])
            faces[face[2]] = face[0].replace(f"fonts/{face[1]}", font.data_url)
        return faces

    def _katex_styles(self, sources: str) -> str:
        unused = [name for name, command in _RARE_FONTS.items() if not re.search(command, sources)]
        faces = self._font_faces
        needed = (faces[font] for font in faces if not any(name in font for name in unused))
        return "".join(needed) + _FONT_FACE.sub("", self._kit.text("browser/katex.css"))


def _shows(markup: str, name: str) -> bool:
    """A name in an echoed answer, or inside a longer name, must not bring the file along."""
    address = rf"""(?i:src|href)\s*=\s*["']?\s*(\./)*{re.escape(name)}["'\s>]"""
    return bool(re.search(address, markup))


def _script(code: str, licence: str = "") -> tuple[str, str]:
    """Return a script's element, and its hash for the policy."""
    notice = f"<!--\n{licence}-->\n" if licence else ""
    return f"{notice}<script>{code}</script>\n", script_hash(code)


@lru_cache(maxsize=32)
def data_url(file: Path) -> str:
    try:
        return assets.fixed(file.name.lower(), file.read_bytes()).data_url
    except OSError:
        return ""


def _stand_in(kind: str, source: str, mathml: Mapping[Content, str]) -> str:
    pieces = (
        mathml.get(content) or html.escape(text, quote=False).replace("\n", "<br>")
        for text, content in _pieces(kind, source)
    )
    return re.sub(r"^(<br>)+|(?<!<br>)(<br>)+$", "", "".join(pieces))


@lru_cache(maxsize=2048)
def _pieces(kind: str, source: str) -> tuple[_Piece, ...]:
    if kind != "html":
        return ((source, source) if kind == "typed" else (f"${source}$", (source, False)),)
    reader = _TextReader()
    reader.feed(source)
    reader.close()
    return tuple(reader.pieces)


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[_Piece] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tex := given.get("data-tex"):
            display = "data-display" in given
            self.pieces.append((f"\n{tex}\n" if display else f"${tex}$", (tex, display)))
        elif description := given.get("alt") or given.get("aria-label"):
            self.pieces.append((f"[{description}]", ""))
        elif tag in BLOCKS:
            self.pieces.append((" " if tag in ("td", "th") else "\n", ""))

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:  # the inside of a <style> or <script>
            self.pieces.append((data, ""))
