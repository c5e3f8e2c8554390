"""An event's whole effect on one problem: the edit, and the marks by which `merging` knows it."""

from dataclasses import replace

from answertree.files import Draft, SavedProblem, fingerprint
from answertree.problem import Run
from answertree.worksheet import ahead, edits
from answertree.worksheet.events import Action, Event
from answertree.worksheet.merging import Placed, having_seen, rival_key, still_open


def after(work: SavedProblem, event: Event) -> SavedProblem:
    if event.action is Action.RECOVER:
        edited = _recover(work, event)
    elif event.action is Action.DISCARD:
        edited = _discard(work, event.key)
    else:
        edited = edits.apply(work, event)
    if edited is work:
        return work
    if edited.tree is not work.tree:
        rivals = still_open(edited.rivals, edited.tree.path)
        edited = replace(edited, rivals=rivals, moved=max(event.at, work.moved + 1))
    return _signed(edited, work, event.tab, event.at)


def after_run(work: SavedProblem, run: Run) -> SavedProblem:
    noted = edits.note_questions(work, run)
    if noted.drafts is work.drafts:
        return noted
    # Text typed ahead has found its field. Every tab that sees this must sign it alike.
    at, tab = max((draft.at, draft.tab) for draft in work.drafts.values())
    return _signed(noted, work, fingerprint(tab, sorted(noted.drafts)), at)


def stranded_key(placed: Placed) -> str:
    return fingerprint(placed[0], placed[1].text)


def _recover(work: SavedProblem, event: Event) -> SavedProblem:
    """Put a stranded draft back in its field, where it changes places with any other."""
    for above, draft in work.stranded:
        if stranded_key((above, draft)) == event.key:
            work = _discard(work, event.key)
            if work.tree.path[: len(above)] != above and not ahead.is_place(above):
                work = edits.apply(work, replace(event, action=Action.RESTORE, answers=above))
            return edits.put_beside(work, above, draft)
    return work


def _discard(work: SavedProblem, key: str) -> SavedProblem:
    return replace(
        work,
        stranded=tuple(placed for placed in work.stranded if stranded_key(placed) != key),
        rivals=tuple(rival for rival in work.rivals if rival_key(rival) != key),
    )


def _signed(work: SavedProblem, before: SavedProblem, tab: str, at: int) -> SavedProblem:
    """Mark each draft that was just made or moved as the tab's latest."""
    at = max(at, before.seen.get(tab, -1) + 1)

    def sign(draft: Draft, *, is_old: bool) -> Draft:
        return draft if is_old else replace(draft, tab=tab, at=at)

    drafts = {
        above: sign(draft, is_old=before.drafts.get(above) is draft)
        for above, draft in work.drafts.items()
    }
    stranded = tuple(
        (above, sign(draft, is_old=(above, draft) in before.stranded))
        for above, draft in work.stranded
    )
    if (drafts, stranded) == (before.drafts, before.stranded):
        return work
    seen = having_seen(work.seen, [(tab, at)])
    return replace(work, drafts=drafts, stranded=stranded, seen=seen)
