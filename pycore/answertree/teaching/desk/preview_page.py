"""The page in the preview's frame: a single-file site, less its problems and its large files.

web/desk/preview sends it both. Its Python has sympy and every helper from the start, so that no
edit needs another.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from answertree.files import Assignment
from answertree.teaching.site import assets
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.needs import Needs, shipped_libraries
from answertree.teaching.site.page import Form, Links, import_map, make_page
from answertree.teaching.site.python_parts import python_parts
from answertree.teaching.site.wheels import BUILT_IN
from answertree.teaching.source import Source

PAGE = "preview-page"

# Policies add up. This one leaves out 'self', which in a frame can mean the desk's own host.
_NO_REQUESTS = (
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src data: blob: 'unsafe-inline' 'unsafe-eval'\">"
)


@dataclass(frozen=True, slots=True)
class PreviewPage:
    bodies: dict[str, bytes]  # gzipped: what the desk must carry for it, beside the kit's parts
    parts: dict[str, str]  # what it must be sent, by its own name for each and the desk's
    inline_scripts: list[str]  # for the desk's policy, which a frame inherits


class _Unsent(Links):
    def __init__(self) -> None:
        super().__init__(inline=True)
        self.large: dict[str, Asset] = {}

    def carry(self, name: str, asset: Asset) -> None:
        self.large[name] = asset


def preview_page(kit: Kit) -> PreviewPage:
    own = {
        "web/page.js": kit.files["desk/web/preview.js"],
        "web/page.css": kit.files["web/page.css"] + kit.files["desk/web/preview.css"],
        "web/ui/main.py": kit.files["desk/web/preview_main.py"],
    }
    kit, links = replace(kit, files={**kit.files, **own}), _Unsent()
    libraries = [name for name in shipped_libraries(kit) if name not in BUILT_IN]
    plotting = frozenset({"answertree.author.plotting"})
    python = python_parts(Needs(True, plotting, (), tuple(libraries)), kit)
    # Few scripts want a library, and every start would wait for it.
    python.plan["preload"] = [name for name in python.plan["preload"] if name not in libraries]
    nothing = Source(Assignment("preview", (), title="Preview", coach=False), Path(), {})
    page = make_page(nothing, kit, Form.SINGLE_FILE, solutions=False, links=links, python=python)
    html = page.html.replace("<title>", f"{_NO_REQUESTS}\n<title>", 1)
    names = {
        name: name if name in kit.parts["parts"] else f"preview-{name}" for name in links.large
    }
    bodies = {ours: links.large[name].body for name, ours in names.items() if ours != name}
    bodies[PAGE] = assets.zipped(PAGE, html.encode()).body
    return PreviewPage(bodies, names, [import_map(kit, links)[0]])
