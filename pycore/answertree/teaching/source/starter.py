"""The files that `answertree init` starts an assignment or a course with."""

import json
import re
import secrets
from importlib import metadata, resources
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.source.course import is_course
from answertree.teaching.source.creating import is_taken
from answertree.teaching.source.folder import stable_name
from answertree.teaching.source.roles import entries, scripts_in
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE, find_settings
from answertree.teaching.source.unpacking import toml_value

WORKFLOW = ".github/workflows/publish.yml"
_FIRST_WEEK = "week1"
_POOL = "pool = 50"

# No user name or token, and nothing that would end a string in the workflow.
_PUBLIC_ADDRESS = re.compile(r"https://[\w.-]+(:\d+)?/[\w./~-]+")


def starter_contents(folder: Path) -> dict[str, bytes]:
    """Return what the folder lacks. One that has problems already needs no example."""
    if is_course(folder):
        return course_contents(folder)
    in_course = is_course(folder.resolve().parent)  # whose repository it shares
    return _lacking(folder, _assignment_texts(folder) | ({} if in_course else _repository_texts()))


def course_contents(folder: Path) -> dict[str, bytes]:
    """Return what the folder lacks. It lists the assignments in it, or else gets a first one."""
    texts = _repository_texts()
    if not is_course(folder):
        inside = entries(folder) if folder.is_dir() else []
        if folder.is_dir() and _is_assignment(folder):
            raise UserError(f"{folder} is an assignment. Start the course in the folder above it.")
        names = [path.name for path in inside if path.is_dir() and _is_assignment(path)]
        if not names:
            names, first = [_FIRST_WEEK], _assignment_texts(folder / _FIRST_WEEK)
            texts |= {f"{_FIRST_WEEK}/{name}": text for name, text in first.items()}
        title = toml_value(stable_name(folder.resolve().name))
        listed = (f"\n[[assignment]]\nfolder = {toml_value(stable_name(name))}\n" for name in names)
        texts[COURSE_FILE] = _template(COURSE_FILE).replace("@NAME@", title) + "".join(listed)
    return _lacking(folder, texts)


def _is_assignment(folder: Path) -> bool:
    hidden = folder.name.startswith((".", "_"))
    return not hidden and bool(find_settings(folder, SETTINGS_FILE) or scripts_in(folder))


def _repository_texts() -> dict[str, str]:
    return {
        WORKFLOW: _template("publish.yml").replace("@ORIGIN@", installed_from()),
        ".gitignore": _template("gitignore"),
    }


def _assignment_texts(folder: Path) -> dict[str, str]:
    if folder.is_dir() and find_settings(folder, SETTINGS_FILE):
        return {}
    name = stable_name(folder.resolve().name)
    # Scripts that are there already may have been published, under the folder's name.
    is_new = not folder.is_dir() or not scripts_in(folder)
    unique = f"{name}-{secrets.token_hex(3)}" if is_new else name
    settings = _template(SETTINGS_FILE).replace("@ID@", toml_value(unique))
    # A pool would change the seeds of such scripts, and override a course's own.
    has_pool = is_new and not _course_sets_pool(folder.resolve().parent)
    settings = settings.replace("@POOL@", _POOL if has_pool else f"# {_POOL}")
    examples = ("roots.py", "roots_Solution.py") if is_new else ()
    texts = {script: _template(script) for script in examples}
    return texts | {SETTINGS_FILE: settings.replace("@NAME@", toml_value(name))}


def _course_sets_pool(folder: Path) -> bool:
    file = find_settings(folder, COURSE_FILE) if is_course(folder) else None
    return bool(file and re.search(r"(?m)^\s*pool\s*=", file.text))


def _lacking(folder: Path, texts: dict[str, str]) -> dict[str, bytes]:
    return {path: texts[path].encode() for path in sorted(texts) if not is_taken(folder / path)}


def installed_from() -> str:
    """Return what pip needs to install this very version, or "" if it came from a local copy."""
    try:
        record = metadata.distribution("answertree").read_text("direct_url.json")
    except metadata.PackageNotFoundError:  # run straight from a checkout
        return ""
    return pinned_address(record or "{}")


def pinned_address(record: str) -> str:
    origin = json.loads(record)
    address, checkout = origin.get("url", ""), origin.get("vcs_info", {})
    if checkout.get("vcs") == "git" and _PUBLIC_ADDRESS.fullmatch(address):
        return f"git+{address}@{checkout['commit_id']}"
    return ""


def _template(name: str) -> str:
    templates = resources.files("answertree.teaching.source") / "templates"
    return (templates / f"{name}.in").read_text(encoding="utf-8")
