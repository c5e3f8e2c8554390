"""A browser has no pip, so the desk takes packages from wheels that lie in the teacher's folder."""

from contextlib import suppress
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from answertree.teaching.errors import UserError


def dropped_wheel(folder: Path, need: Requirement, platform: str, python_version: str) -> Path:
    """Choose as pip does: the newest that fits, and a pre-release only for want of another."""
    fitting, others = [], []
    for path in sorted(folder.rglob("*.whl")):
        with suppress(InvalidWheelFilename):
            name, version, _, tags = parse_wheel_filename(path.name)
            if name != canonicalize_name(need.name):
                continue
            runs = any(tag.platform in {"any", platform} for tag in tags)
            if runs and need.specifier.contains(version, prereleases=True):
                fitting.append((not version.is_prerelease, version, path))
            else:
                others.append(path.name)
    if fitting:
        return max(fitting)[-1]
    unfit = f" {', '.join(others)} will not do." if others else ""
    raise UserError(
        f"packages: the desk cannot fetch {need.name}{need.specifier}. Download its wheel, and add "
        f"that file to your folder. Its name must end in none-any.whl, or in {platform}.whl "
        f"for Python {python_version.rpartition('.')[0]}.{unfit}"
    )
