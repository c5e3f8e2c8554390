"""The further packages that an assignment lists, as wheels for the browser."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.parser import BytesHeaderParser
from functools import lru_cache
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from answertree.teaching.errors import UserError
from answertree.teaching.site.kit import Kit

BUILT_IN = frozenset({"sympy", "mpmath"})
_NEVER_RUN = {"tests", "__pycache__"}
_BUILD_TIME_SUFFIXES = (".pyi", ".pxd", ".h", ".a")


@dataclass(frozen=True, slots=True)
class Wheel:
    name: str
    version: Version
    content: bytes = field(repr=False)  # a zip file without compression, to be gzipped whole
    modules: frozenset[str]
    requires: tuple[Requirement, ...]
    needs_sympy: bool


def collect_wheels(packages: Sequence[str], folder: Path, kit: Kit) -> tuple[Wheel, ...]:
    """Return the listed packages and everything that they depend on."""
    local = [_read(folder / entry, kit.platform) for entry in packages if entry.endswith(".whl")]
    found = {wheel.name: wheel for wheel in local}
    queue = [_requirement(entry) for entry in packages if not entry.endswith(".whl")]
    queue += [need for wheel in local for need in _dependencies(wheel, set(), kit.python_version)]
    seen: set[str] = set()
    # Not pip's resolver, which would judge markers by this computer and not by the browser.
    while queue:
        need = queue.pop(0)
        name = canonicalize_name(need.name)
        if name in BUILT_IN or str(need) in seen:
            continue
        seen.add(str(need))
        if name not in found:
            found[name] = _read(
                kit.fetch_wheel(need, kit.platform, kit.python_version), kit.platform
            )
        if not need.specifier.contains(found[name].version, prereleases=True):
            raise UserError(
                f"packages: {need} is needed, but version {found[name].version} was chosen first. "
                f"List a version of {name} that suits every package, ahead of the others."
            )
        queue += _dependencies(found[name], need.extras, kit.python_version)
    return tuple(found[name] for name in sorted(found))


def _requirement(entry: str) -> Requirement:
    try:
        return Requirement(entry)
    except InvalidRequirement:
        raise UserError(f"packages: {entry!r} is neither a requirement nor a .whl file.") from None


def _dependencies(wheel: Wheel, extras: set[str], python: str) -> list[Requirement]:
    browser = {
        "implementation_name": "cpython",
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_system": "Emscripten",
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
        "sys_platform": "emscripten",
    }
    return [
        need
        for need in wheel.requires
        if need.marker is None
        or any(need.marker.evaluate(browser | {"extra": extra}) for extra in {"", *extras})
    ]


def _read(path: Path, platform: str) -> Wheel:
    try:
        return _unpacked(path.name, path.read_bytes(), platform)
    except (OSError, InvalidWheelFilename, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(
            f"packages: cannot read {path.name}, in {path.parent}, as a wheel: {error}"
        ) from None


@lru_cache(maxsize=16)  # each setup, each week of a course and each preview asks again
def _unpacked(file_name: str, content: bytes, platform: str) -> Wheel:
    name, version, _, tags = parse_wheel_filename(file_name)
    if not any(tag.platform in {"any", platform} for tag in tags):
        raise UserError(
            f"packages: {file_name} is compiled for a computer and cannot run in a browser. "
            f"It must be pure Python (…-none-any.whl) or built for {platform}."
        )
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {n: archive.read(n) for n in sorted(archive.namelist()) if _is_used(n)}
    metadata = next((data for n, data in files.items() if n.endswith(".dist-info/METADATA")), b"")
    declared = BytesHeaderParser().parsebytes(metadata).get_all("Requires-Dist", [])
    requires = tuple(_requirement(line) for line in declared)
    tops = {file.partition("/")[0] for file in files if file.endswith((".py", ".so"))}
    return Wheel(
        name,
        version,
        _stored(files),
        frozenset(top.partition(".")[0] for top in tops),
        requires,
        any(need.name in BUILT_IN and "extra" not in str(need.marker) for need in requires),
    )


def _is_used(name: str) -> bool:
    if name.endswith(("/", *_BUILD_TIME_SUFFIXES)):
        return False
    return _NEVER_RUN.isdisjoint(name.split("/"))


def _stored(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
