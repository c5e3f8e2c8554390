"""An event as the coach sees it: erasing, looking, or both."""

from collections.abc import Iterator
from dataclasses import replace

from answertree.coach import How, Move
from answertree.files import SavedProblem
from answertree.worksheet import edits
from answertree.worksheet.events import Action, Event


def moves(event: Event, before: SavedProblem, after: SavedProblem) -> Iterator[Move]:
    if after.tree is before.tree:
        return
    typed = _with_drafts_committed(event, before, after)
    if typed.tree.path != before.tree.path:
        yield Move(How.TYPED, before, typed.tree.path)
    if after.tree.path != typed.tree.path:
        yield Move(_how(event, typed), typed, after.tree.path)


def _with_drafts_committed(event: Event, before: SavedProblem, after: SavedProblem) -> SavedProblem:
    """Return the work between an event's two halves: any switch commits drafts first."""
    if event.action in (Action.COMMIT, Action.SETTLE):
        return after
    if event.action is Action.RESTORE:
        return edits.apply(before, replace(event, action=Action.SETTLE))
    switches = event.action in (Action.STEP, Action.CHOOSE)
    if switches and (draft := before.drafts.get(event.above)):
        return edits.apply(before, replace(event, action=Action.COMMIT, text=draft.text))
    return before


def _how(event: Event, before: SavedProblem) -> How:
    if event.action is Action.STEP:
        return How.BROWSED
    tried = (node.value for node in before.tree.siblings(event.above))
    is_new = event.action is Action.CHOOSE and event.text not in tried
    return How.SUGGESTED if is_new else How.PICKED
