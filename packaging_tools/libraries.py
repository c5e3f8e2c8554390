"""The pure-Python libraries that the page can have, pinned, and their files.

To add one, give it and each of its dependencies a row in PINS, list them under its import name in
LIBRARIES, and pin it in pyproject.toml for scripts that run natively. The first build names the
right hash. A site carries a library only if a script imports it, or names a helper that does
(answertree/author/needs.py).
"""

import hashlib
from importlib.metadata import PackageNotFoundError, PackagePath, distribution

from packaging_tools.layout import VendorError

# The build's own installer fetches these, and may unpack them as it likes, so the hash is of the
# files that we take.
PINS = {
    "charset-normalizer": ("3.5.3", "2dd04cfc66952f4962ff4d04f2bb40f4"),
    "et-xmlfile": ("2.0.0", "4888680dce10a41c2684062e2f2affd3"),
    "flexcache": ("0.3", "dc26081fd103b2b40ad2898e7a87da0c"),
    "flexparser": ("0.4", "da7faa4140553d422ad317354c53b921"),
    "jinja2": ("3.1.6", "e9f5178e345c59a38822a349b8a57308"),
    "markupsafe": ("3.0.4", "fb255ae583b173162c2cbf1be954f1a2"),
    "mpmath": ("1.3.0", "596475ba4b265e8627a9f57f20605300"),
    "openpyxl": ("3.1.5", "6b8bab4adc64121b6a21e2f4928c0a9a"),
    "packaging": ("26.4", "b482b6c13e5f92b359ff8a20caf4404f"),
    "pint": ("0.25.3", "b0469a9b305aa610a320ea876af04856"),
    "platformdirs": ("4.16.0", "7d00c8310b9681fe78903d337e813ccb"),
    "sympy": ("1.14.0", "327be065f41419f8f0cd7c766022c78e"),
    "tomlkit": ("0.15.3", "e293dbae35f26c3e8aa3589d2be07069"),
    "typing-extensions": ("4.16.0", "dd2ff8e5a480c5ddbbb12aa69592a169"),
}

LIBRARIES = {
    "charset_normalizer": ("charset-normalizer",),
    "mpmath": ("mpmath",),  # for a site without sympy, which has its own copy
    "pint": ("pint", "flexcache", "flexparser", "platformdirs", "typing-extensions"),
    "sympy": ("sympy", "mpmath"),
}
# What `teaching` imports. The desk has them, and no student's site does.
FOR_THE_DESK = ("et-xmlfile", "jinja2", "markupsafe", "openpyxl", "packaging", "tomlkit")

_NEVER_IMPORTED = {"..", "__pycache__", "benchmarks", "conftest.py", "tests", "testsuite"}
_TAKEN = (".py", ".txt", ".json")


def requirements() -> list[str]:
    return [f"{name}=={version}" for name, (version, _) in PINS.items()]


def files_of(name: str) -> dict[str, bytes]:
    """Return a distribution's sources and data by path, once they are known to be as pinned."""
    # Wheels made on Windows may have its line ends.
    files = {
        file.as_posix(): file.read_binary().replace(b"\r\n", b"\n")
        for file in _installed(name)
        if file.suffix in _TAKEN
        and _NEVER_IMPORTED.isdisjoint(file.parts)
        and not file.parts[0].endswith(".dist-info")
    }
    digest = hashlib.sha256()
    for path, content in sorted(files.items()):
        digest.update(path.encode() + b"\0" + content + b"\0")
    version, pinned = PINS[name]
    if digest.hexdigest()[:32] != pinned:
        raise VendorError(f"This is not {name} {version}: its hash is {digest.hexdigest()[:32]}.")
    return files


def licence_of(name: str) -> bytes:
    about = (file for file in _installed(name) if file.parts[0].endswith(".dist-info"))
    return next(file for file in about if file.name.startswith("LICEN")).read_binary()


def _installed(name: str) -> list[PackagePath]:
    try:
        return distribution(name).files or []
    except PackageNotFoundError:
        raise VendorError(f"The build needs {name}=={PINS[name][0]} installed.") from None
