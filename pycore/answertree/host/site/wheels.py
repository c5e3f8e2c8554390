"""The further packages that an assignment lists, fetched by pip as wheels for the browser."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.parser import BytesHeaderParser
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from answertree.host.errors import UserError
from answertree.host.site.resources import listing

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


def collect_wheels(packages: Sequence[str], folder: Path) -> tuple[Wheel, ...]:
    """Return the listed packages and everything that they depend on."""
    local = [_read(folder / entry) for entry in packages if entry.endswith(".whl")]
    found = {wheel.name: wheel for wheel in local}
    queue = [_requirement(entry) for entry in packages if not entry.endswith(".whl")]
    queue += [need for wheel in local for need in _dependencies(wheel, set())]
    seen: set[str] = set()
    # Not pip's resolver, which would judge markers by this computer and not by the browser.
    while queue:
        need = queue.pop(0)
        name = canonicalize_name(need.name)
        if name in BUILT_IN or str(need) in seen:
            continue
        seen.add(str(need))
        if name not in found:
            found[name] = _read(_download(need))
        if not need.specifier.contains(found[name].version, prereleases=True):
            raise UserError(
                f"packages: {need} is needed, but version {found[name].version} was chosen first. "
                f"List a version of {name} that suits every package, ahead of the others."
            )
        queue += _dependencies(found[name], need.extras)
    return tuple(found[name] for name in sorted(found))


def _requirement(entry: str) -> Requirement:
    try:
        return Requirement(entry)
    except InvalidRequirement:
        raise UserError(f"packages: {entry!r} is neither a requirement nor a .whl file.") from None


def _platform() -> str:
    return f"pyemscripten_{listing('parts')['pyodide']['abi_version']}_wasm32"


def _dependencies(wheel: Wheel, extras: set[str]) -> list[Requirement]:
    python = listing("parts")["pyodide"]["python"]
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


def _cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "answertree" / "wheels"


def _download(need: Requirement) -> Path:
    """Fetch once and keep it, so that a rebuild needs no network and changes no version."""
    wanted = f"{need.name} @ {need.url}" if need.url else f"{need.name}{need.specifier}"
    kept = _cache_folder() / hashlib.sha256(f"{wanted} {_platform()}".encode()).hexdigest()[:16]
    for wheel in kept.glob("*.whl"):
        return wheel
    kept.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept) as scratch:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--platform", _platform(), "--disable-pip-version-check", "--dest", scratch]
        command += ["--python-version", listing("parts")["pyodide"]["python"]]
        # So far numpy has a WebAssembly wheel only as a pre-release.
        for options in ([], ["--pre"]):
            done = subprocess.run(
                [*command, *options, wanted], capture_output=True, errors="replace", check=False
            )
            for wheel in Path(scratch).glob("*.whl"):
                return Path(shutil.move(wheel, kept / wheel.name))
    said = "\n".join(line[:300] for line in done.stderr.strip().splitlines()[-3:])
    raise UserError(
        f"packages: pip found no wheel of {wanted} that runs in a browser. It must be pure Python "
        f"or built for {_platform()}, and the first build needs the network. pip said:\n{said}"
    )


def _read(path: Path) -> Wheel:
    try:
        name, version, _, tags = parse_wheel_filename(path.name)
        if not any(tag.platform in {"any", _platform()} for tag in tags):
            raise UserError(
                f"packages: {path.name} is compiled for a computer and cannot run in a browser. "
                f"It must be pure Python (…-none-any.whl) or built for {_platform()}."
            )
        with zipfile.ZipFile(path) as archive:
            files = {n: archive.read(n) for n in sorted(archive.namelist()) if _is_used(n)}
    except (OSError, InvalidWheelFilename, zipfile.BadZipFile) as error:
        raise UserError(f"packages: cannot read {path.name} as a wheel: {error}") from None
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
