"""The Grade tab: runs the class, shows its grades, and makes each download."""

from collections.abc import Mapping
from typing import Any

from answertree.teaching.desk import Desk
from answertree.teaching.desk.sitting import Given, downloads, overview, sheet, sitting
from answertree.teaching.desk.sitting.given import worded
from answertree.teaching.desk.sitting.present import Memo
from answertree.teaching.desk.sitting.running import Latest, run_scripts
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Rounds


def run(desk: Desk, files: Mapping[str, float], assignment: str = "") -> Rounds[None]:
    try:
        yield from run_scripts(desk, files, assignment)
    except UserError as error:
        raise UserError(worded(desk, error.message)) from None


def view(
    desk: Desk, given: dict[str, Any], show: str = "all", search: str = "", page: int = 0
) -> dict[str, object]:
    asked = Given(**given)
    roster = {"roster": sheet.about_roster(desk, asked)}
    if desk.kept(Latest).run is None:
        return {**roster, "tally": None}
    now = sitting(desk, asked)
    return {
        **roster,
        "tally": overview.tally(now),
        "stops": now.stops,
        "warnings": now.warnings,
        "cautions": [*overview.cautions(now)],
        "mistyped": now.ledger.mistyped(),
        "order": overview.order(now),
        "list": overview.listing(now, show, search, page),
        "filling": sheet.about_filling(now),
        "stamps": downloads.stamps(now),
    }


def download(
    desk: Desk, given: dict[str, Any], kind: str, suffix: str = ".csv"
) -> Rounds[dict[str, object]]:
    """`kind` is "grades", "filled", "unmarked", "report" or "feedback"."""
    now = sitting(desk, Given(**given))
    stem = (now.run.scored.subject.folder if now.run.siblings else folder(desk.root)).name
    try:
        path = yield from downloads.make(now, kind, stem, suffix)
    except UserError as error:
        raise UserError(worded(desk, error.message)) from None
    cautions = [*overview.cautions(now), *now.warnings] if kind in ("grades", "filled") else []
    return {"name": path.name, "stamp": downloads.stamps(now).get(kind), "cautions": cautions}


def forget(desk: Desk) -> None:
    """Drop all that came from students' files."""
    desk.kept(Latest).forget()
    desk.kept(Memo).forget()


OPERATIONS = {"run": run, "view": view, "download": download, "forget": forget}
