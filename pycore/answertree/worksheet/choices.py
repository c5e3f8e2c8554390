"""What merging has left for the student to decide, as the page shows it."""

from answertree.files import SavedProblem
from answertree.worksheet import ahead
from answertree.worksheet.changes import stranded_key
from answertree.worksheet.keeping_protocol import RivalView, StrandedView
from answertree.worksheet.labels import path_labels
from answertree.worksheet.merging import rival_key


def rival_views(work: SavedProblem) -> list[RivalView]:
    return [
        {
            "key": rival_key(rival),
            "answers": list(rival.answers),
            "labels": path_labels(work.tree, rival.answers),
            "fromFile": rival.from_file,
        }
        for rival in work.rivals
    ]


def stranded_views(work: SavedProblem) -> list[StrandedView]:
    return [
        {
            "key": stranded_key((above, draft)),
            "number": len(above) if ahead.is_place(above) else len(above) + 1,
            "text": ahead.shown(above, draft),
        }
        for above, draft in work.stranded
    ]
