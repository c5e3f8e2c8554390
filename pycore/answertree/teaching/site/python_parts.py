"""Chooses the Python that an assignment's page needs, and the order in which it arrives."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from answertree.teaching.site import assets
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.needs import LIBRARY_PACK, Needs

_INTERPRETER = ("pyodide-wasm", "pyodide-glue", "stdlib-first")
# Parts of the core that a site carries only if its scripts reach them.
_OPTIONAL_CORE = ("answertree.author.plotting",)
# The core imports this to open a file, which can wait until the rest has arrived.
_TEXT_READER = "charset_normalizer"


@dataclass(frozen=True, slots=True)
class PythonParts:
    parts: dict[str, Asset]
    plan: dict[str, Any]  # a `PythonPlan` of web/runtime/types.d.ts


def vendored(kit: Kit, name: str) -> Asset:
    about = kit.parts["parts"][name]
    body = kit.files[f"parts/{name}.gz"]
    return assets.already_zipped(name, body, about["hash"], about["size"])


def python_parts(needs: Needs, kit: Kit) -> PythonParts:
    imported = ["sympy-import"] if needs.sympy else []
    libraries = [LIBRARY_PACK + name for name in sorted({_TEXT_READER, *needs.libraries})]
    packs = [*(["sympy-first", "sympy-rest"] if needs.sympy else []), "stdlib-rest", *libraries]
    first = [pack for pack in packs if _is_needed_at_start(pack, needs, kit)]
    bare = ["answertree.worksheet", "answertree.author"]
    early = ["sympy"] if needs.sympy else []
    preload = [*bare, *early, *needs.libraries, *needs.helpers]
    left_out = [p for p in _OPTIONAL_CORE if not any(m.startswith(p) for m in needs.modules)]

    parts = {name: vendored(kit, name) for name in (*_INTERPRETER, *imported, *packs)}
    parts["core"] = assets.zipped("core", core_archive(kit, left_out))
    in_memory = [kit.text("web/worker.js"), *preload, *(part.hash for part in parts.values())]
    wheels = {f"wheel-{wheel.name}": wheel.content for wheel in needs.wheels}
    parts |= {name: assets.zipped(name, content) for name, content in wheels.items()}
    return PythonParts(
        parts,
        {
            "parts": {name: part.as_json() for name, part in parts.items()},
            "imported": imported,
            "first": first,
            "later": [pack for pack in packs if pack not in first],
            "wheels": list(wheels),
            "bare": bare,
            "early": early,
            "preload": preload,
            "snapshot": hashlib.sha256("\0".join(in_memory).encode()).hexdigest(),
            "pyodide": kit.parts["pyodide"],
        },
    )


def _is_needed_at_start(pack: str, needs: Needs, kit: Kit) -> bool:
    if pack == "sympy-first" or (pack == "stdlib-rest" and (needs.wheels or needs.libraries)):
        return True
    if pack.startswith(LIBRARY_PACK):
        return pack.removeprefix(LIBRARY_PACK) in needs.libraries
    return not needs.modules.isdisjoint(kit.modules["packs"][pack])


def core_archive(kit: Kit, left_out: Iterable[str] = ()) -> bytes:
    unwanted = tuple(module.replace(".", "/") + "/" for module in left_out)
    files = {
        "_answertree_boot.py": kit.files["web/boot.py"],
        **{n: code for n, code in kit.folder("core").items() if not n.startswith(unwanted)},
        "modules.json": json.dumps(kit.modules["packs"], separators=(",", ":")).encode(),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # the same bytes, and so the same cache entry, from any system
            archive.writestr(entry, content)
    return buffer.getvalue()
