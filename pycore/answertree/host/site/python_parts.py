"""Chooses the Python that an assignment's page needs, and the order in which it arrives."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from answertree.host.site import assets
from answertree.host.site.assets import Asset
from answertree.host.site.bundler import core_sources
from answertree.host.site.needs import Needs
from answertree.host.site.resources import PACKAGE, listing, vendor_folder

_INTERPRETER = ("pyodide-wasm", "pyodide-glue", "stdlib-first")


@dataclass(frozen=True, slots=True)
class PythonParts:
    parts: dict[str, Asset]
    plan: dict[str, Any]  # a `PythonPlan` of web/runtime/types.d.ts


def vendored(name: str) -> Asset:
    about = listing("parts")["parts"][name]
    body = (vendor_folder() / "parts" / f"{name}.gz").read_bytes()
    return assets.already_zipped(name, body, about["hash"], about["size"])


def python_parts(needs: Needs, web: Mapping[str, str]) -> PythonParts:
    imported = ["sympy-import"] if needs.sympy else []
    packs = ["sympy-first", "sympy-rest", "stdlib-rest"] if needs.sympy else ["stdlib-rest"]
    first = [pack for pack in packs if _is_needed_at_start(pack, needs)]
    preload = ["answertree.worksheet", "answertree.author", *(["sympy"] if needs.sympy else [])]

    parts = {name: vendored(name) for name in (*_INTERPRETER, *imported, *packs)}
    parts["core"] = assets.zipped("core", core_archive(web["boot.py"]))
    in_memory = [web["worker.js"], *preload, *(part.hash for part in parts.values())]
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
            "preload": preload,
            "snapshot": hashlib.sha256("\0".join(in_memory).encode()).hexdigest(),
            "pyodide": listing("parts")["pyodide"],
        },
    )


def _is_needed_at_start(pack: str, needs: Needs) -> bool:
    if pack == "sympy-first" or (pack == "stdlib-rest" and needs.wheels):
        return True
    return not needs.modules.isdisjoint(listing("modules")["packs"][pack])


def core_archive(boot: str) -> bytes:
    files = {
        "_answertree_boot.py": boot.encode(),
        "modules.json": json.dumps(listing("modules")["packs"], separators=(",", ":")).encode(),
    }
    for path in core_sources(PACKAGE):
        name, source = path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()
        digest = hashlib.sha256(name.encode() + source).hexdigest()
        bytecode = vendor_folder() / "core" / digest[:32]
        # In a checkout, a file edited since the install goes as source.
        files |= {f"{name}c": bytecode.read_bytes()} if bytecode.is_file() else {name: source}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # the same bytes, and so the same cache entry, from any system
            archive.writestr(entry, content)
    return buffer.getvalue()
