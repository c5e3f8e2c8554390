"""Leaves word of how the work stands, for the course's front page."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from ui.session import Session


def keep_standing(session: "Session") -> None:
    total, file = None if session.total_is_old else session.total, session.file_standing()
    # While the answers are checked afresh, what was noted before still holds.
    if file and (total or file == "changed"):
        complete = bool(total and total["complete"])
        standing = {"score": total and total["shown"], "complete": complete, "file": file}
        browser.keepStanding(session.student, json.dumps(standing))
