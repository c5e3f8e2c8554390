"""The files that `answertree init` starts an assignment with."""

import json
import re
from importlib import metadata, resources
from pathlib import Path

from answertree.teaching.source.creating import is_taken
from answertree.teaching.source.folder import stable_name
from answertree.teaching.source.roles import scripts_in
from answertree.teaching.source.settings_file import SETTINGS_FILE, find_settings
from answertree.teaching.source.unpacking import toml_value

WORKFLOW = ".github/workflows/publish.yml"

# No user name or token, and nothing that would end a string in the workflow.
_PUBLIC_ADDRESS = re.compile(r"https://[\w.-]+(:\d+)?/[\w./~-]+")


def starter_contents(folder: Path) -> dict[str, bytes]:
    """Return what the folder lacks. One that has problems already needs no example."""
    name = stable_name(folder.resolve().name)
    texts = {
        WORKFLOW: _template("publish.yml").replace("@ORIGIN@", installed_from()),
        ".gitignore": _template("gitignore"),
    }
    if not folder.is_dir() or not find_settings(folder, SETTINGS_FILE):
        texts[SETTINGS_FILE] = _template(SETTINGS_FILE).replace("@NAME@", toml_value(name))
        if not folder.is_dir() or not scripts_in(folder):
            texts |= {script: _template(script) for script in ("roots.py", "roots_Solution.py")}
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
