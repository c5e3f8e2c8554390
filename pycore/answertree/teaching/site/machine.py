"""The page's Python with `teaching` added: what web/runtime/jobs/machine.js is started from."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from typing import Any

from answertree.teaching.site import assets
from answertree.teaching.site.assets import Asset
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.needs import Needs
from answertree.teaching.site.python_parts import python_parts


@dataclass(frozen=True, slots=True)
class MachineParts:
    plan: dict[str, Any]  # a `PythonPlan` of web/runtime/types.d.ts
    parts: dict[str, Asset] = field(repr=False)  # each gzipped
    memory: str  # names the snapshot, and changes with anything that could be in one


def machine_parts(needs: Needs, kit: Kit) -> MachineParts:
    page = python_parts(needs, kit)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, source in kit.folder("teaching").items():
            archive.writestr(zipfile.ZipInfo(name), source)
    parts = page.parts | {"teaching": assets.zipped("teaching", buffer.getvalue())}
    in_memory = [page.plan["snapshot"].encode(), buffer.getvalue(), kit.files["web/deno.js"]]
    return MachineParts(page.plan, parts, hashlib.sha256(b"".join(in_memory)).hexdigest()[:32])
