"""Text that was typed for a field which had not come yet, and then did not come.

It is a draft that belongs to no branch, only to a depth, with a line for each field from there on.
It goes into the first empty field that is asked at that depth. It never covers other work.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from answertree.fields import Field, Kind, group
from answertree.files import Draft, Question, SavedProblem

Above = tuple[str, ...]

# Stands for "whatever was answered above", and no keyboard types it.
_ANY_ANSWER = "\ufffc"


def place_at(depth: int) -> Above:
    """Return the key among a problem's drafts of the text that waits at `depth`."""
    return (_ANY_ANSWER,) * (depth + 1)


def is_place(above: Above) -> bool:
    return bool(above) and above == place_at(len(above) - 1)


def waiting(work: SavedProblem) -> Iterator[tuple[int, str]]:
    """Yield each text that waits for a field, with its depth."""
    for above in sorted(work.drafts, key=len):
        draft = work.drafts[above]
        if draft.text and is_place(above):
            yield len(above) - 1, draft.text


def arrival(work: SavedProblem, asked: Sequence[Question]) -> dict[Above, Draft | None]:
    """Return the drafts that change, now that the script has `asked` these on the active path."""
    path = work.tree.path
    depth, own = len(path), work.drafts.get(path)
    draft = work.drafts.get(place_at(depth))
    if not (draft and draft.text) or len(asked) <= depth or (own and own.text):
        return {}
    if asked[depth].field.is_choice:
        return {}
    text, rest = _share_out(asked[depth].field, draft.text.split("\n"))
    changed: dict[Above, Draft | None] = {
        place_at(depth): None,
        path: Draft(text, asked[depth], draft.at) if text else None,
    }
    if rest:
        changed[place_at(depth + 1)] = replace(draft, text="\n".join(rest))
    return changed


def _share_out(field: Field, lines: list[str]) -> tuple[str, list[str]]:
    """Return the text for `field`, and the lines that are left for those after it."""
    if field.kind is Kind.TEXTAREA:
        return "\n".join(lines), []
    if field.kind is Kind.BLANKS:
        count = len(field.parameters)
        return group.joined((*lines, *[""] * count)[:count]), lines[count:]
    return lines[0], lines[1:]
