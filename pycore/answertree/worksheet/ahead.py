"""Text that was typed for a field which had not come yet, and then did not come.

It is a draft that belongs to no branch, only to a depth. It goes into the first empty field that is
asked at that depth, and never covers other work. The keys that moved on are in it as signs, from
the one that left the field above: `↵⇥9` was meant for the second blank of the next question.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from answertree import fields
from answertree.fields import Kind, group
from answertree.files import Draft, Question, SavedProblem
from answertree.problem import Prompt

Above = tuple[str, ...]

# Stands for "whatever was answered above", and no keyboard types it.
_ANY_ANSWER = "\ufffc"
# web/page/screen/held/strokes.js writes these. The last is Shift+Tab or a click.
_ENTER, _TAB, _JUMP = "↵", "⇥", "⇤"
_SIGNS = _ENTER + _TAB + _JUMP


def place_at(depth: int) -> Above:
    """Return the key among a problem's drafts of the text that waits at `depth`."""
    return (_ANY_ANSWER,) * (depth + 1)


def is_place(above: Above) -> bool:
    return bool(above) and above == place_at(len(above) - 1)


def shown(above: Above, draft: Draft) -> str:
    """Return any draft's text, as a student is to read it outside its field."""
    if is_place(above):
        return re.sub(f"[{_SIGNS}]+", r" \g<0> ", draft.text.lstrip(_SIGNS))
    field = draft.question.field
    return " · ".join(group.texts(field, draft.text)) if field.kind is Kind.BLANKS else draft.text


def waiting(work: SavedProblem) -> Iterator[tuple[int, str]]:
    """Yield each text that waits for a field, with its depth."""
    for above in sorted(work.drafts, key=len):
        draft = work.drafts[above]
        if draft.text and is_place(above):
            yield len(above) - 1, shown(above, draft)


def arrival(work: SavedProblem, prompt: Prompt, question: Question) -> dict[Above, Draft | None]:
    """Return the drafts that change, now that the script has asked this below the active path."""
    path = work.tree.path
    depth, own = len(path), work.drafts.get(path)
    draft = work.drafts.get(place_at(depth))
    if not (draft and draft.text) or (own and own.text) or prompt.field.is_choice:
        return {}
    shares = (_for_blanks if prompt.blanks else _for_field)(prompt, draft.text)
    if shares is None:
        return {}
    text, rest = shares
    changed: dict[Above, Draft | None] = {
        place_at(depth): None,
        path: Draft(text, question, draft.at) if text else None,
    }
    if rest:
        changed[place_at(depth + 1)] = replace(draft, text=rest)
    return changed


def _for_field(prompt: Prompt, typed: str) -> tuple[str, str]:
    """Return the text for a field, and what is left for those after it."""
    is_essay = prompt.field.kind is Kind.TEXTAREA
    text, rest = _cut(typed.lstrip(_SIGNS), _TAB + _JUMP if is_essay else _SIGNS)
    takes_lines = is_essay or fields.record_of(prompt.field).several_lines
    return re.sub(f"[{_ENTER}\n]", "\n" if takes_lines else " ", text), rest


def _for_blanks(prompt: Prompt, typed: str) -> tuple[str, str] | None:
    """Do the same for a group, unless it is in doubt which blank a text was meant for."""
    # Enter goes to the first blank. Tab passes buttons on its way there, and we know not how many.
    from_first = typed.startswith(_ENTER) and _JUMP not in typed
    text, rest = _cut(typed.lstrip(_ENTER if from_first else _SIGNS), _ENTER)
    texts, count = text.rstrip(_TAB).split(_TAB), len(prompt.blanks)
    # A list of options can take any number of Tabs, and no text.
    typed_in = not any(blank.options or blank.figure for blank in prompt.blanks[: len(texts)])
    fits = len(texts) <= count if from_first else len(texts) == count and _JUMP not in text
    return (group.joined(texts + [""] * (count - len(texts))), rest) if typed_in and fits else None


def _cut(text: str, signs: str) -> tuple[str, str]:
    end = next((at for at, sign in enumerate(text) if sign in signs), len(text))
    return text[:end], text[end:]
