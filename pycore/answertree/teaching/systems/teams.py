"""The "Submitted files" folder of a class in Microsoft Teams: student, assignment, version."""

import re

from answertree.teaching.systems.model import Sender

SYSTEM = "Teams"
_PATH = re.compile(r"(?<![^/])([^/]+)(?<!\.zip)/[^/]+/Vers(?:ion|ión|ione|ão|ie) ([0-9]{1,4})/")


def sender(path: str) -> Sender | None:
    found = _PATH.search(path)
    return Sender(SYSTEM, found.span(), found[1], order=int(found[2])) if found else None
