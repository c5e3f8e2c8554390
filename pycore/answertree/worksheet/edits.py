"""What each event does to the work on one problem. Nothing here needs a run."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from answertree import fields
from answertree.fields import Field, Kind, Unreadable
from answertree.files import Draft, Question, SavedInput, SavedProblem
from answertree.problem import Prompt, Run, Status
from answertree.tree import Node, Suggestion, Tree
from answertree.worksheet import ahead
from answertree.worksheet.events import Action, Event

Above = tuple[str, ...]

# A spent draft only has to outlive another tab's copy of it, which is a matter of moments.
_SPENT_DRAFTS_KEPT = 5


def apply(work: SavedProblem, event: Event) -> SavedProblem:
    match event.action:
        case Action.DRAFT:
            return _type(work, event, event.text)
        case Action.AHEAD:
            draft = Draft(event.text or None, Question(), event.at)
            return _put_draft(work, ahead.place_at(event.depth), draft)
        case Action.COMMIT:
            return _commit(work, event, event.text)
        case Action.STEP:
            return _step(work, event)
        case Action.CHOOSE:
            return _choose(work, event)
        case Action.TRANSPOSE:
            return _transpose(work, event)
        case Action.RESTORE | Action.RESET:
            return _restore(work, event)
        case Action.SETTLE:
            return _settle(work, event.at)
        case _:
            return work


def merge(mine: SavedProblem, theirs: SavedProblem, *, keep_active: bool) -> SavedProblem:
    """Return the union of two records of one problem and seed."""
    tree = mine.tree.merge(theirs.tree, keep_active=keep_active)
    drafts = dict(mine.drafts)
    for above, draft in theirs.drafts.items():
        is_later = above not in drafts or draft.at > drafts[above].at
        is_empty = draft_in(mine, above) is None and _answer_in(mine.tree, above) is None
        # A file's draft may fill an empty field, but not cover anything.
        if is_later and (is_empty or not keep_active):
            drafts[above] = draft
    # The merged path is one of the two, and `inputs[]` must be the one that describes it.
    same_path = (work for work in (mine, theirs) if work.tree.path == tree.path)
    inputs = next((work.inputs for work in same_path if work.inputs), ())
    bests = (best for best in (mine.best, theirs.best) if best)
    merged = replace(
        mine,
        inputs=inputs,
        drafts=_pruned(drafts),
        best=max(bests, key=lambda best: best.score, default=None),
        extra={**theirs.extra, **mine.extra},
    )
    return mine if tree is mine.tree and merged == mine else replace(merged, tree=tree)


def note_questions(work: SavedProblem, run: Run) -> SavedProblem:
    """Record what a run of the active path asked, and fill a new field with text typed ahead."""
    for above, draft in ahead.arrival(work, [*map(question_of, run.prompts)]).items():
        work = _put_draft(work, above, draft)
    answered = [entry for entry in work.inputs if entry.ready]
    inputs = [
        replace(entry, question=question_of(prompt))
        for entry, prompt in zip(answered, run.prompts, strict=False)
    ]
    inputs += answered[len(inputs) :]
    if run.status is Status.WAITING and len(run.prompts) > len(answered):
        extra = work.inputs[-1].extra if len(work.inputs) > len(answered) else {}
        inputs.append(SavedInput("", False, question_of(run.prompts[-1]), extra))
    return work if tuple(inputs) == work.inputs else replace(work, inputs=tuple(inputs))


def question_of(prompt: Prompt) -> Question:
    return Question(prompt.field, prompt.line, prompt.context, prompt.digest)


def kind_in(question_key: str) -> Kind:
    kind = question_key.partition(":")[0]
    return Kind(kind) if kind in tuple(Kind) else Kind.TEXT


def suggestions(tree: Tree, above: Above, question: Question) -> Iterable[Suggestion]:
    """Return the tree's suggestions, then an older file's answers to an unknown line."""
    distinct: dict[str, Suggestion] = {}
    for key in (question.key, Question(question.field).key):
        for suggestion in tree.suggestions(above, key):
            distinct.setdefault(suggestion.node.value, suggestion)
    return distinct.values()


def draft_in(work: SavedProblem, above: Above) -> Draft | None:
    draft = work.drafts.get(above)
    return None if draft is None or draft.text is None else draft


def shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Return how many answers two paths have in common before they part."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def _answer_in(tree: Tree, above: Above) -> str | None:
    path = tree.path
    return path[len(above)] if len(path) > len(above) and path[: len(above)] == above else None


def _resting_text(work: SavedProblem, event: Event) -> str:
    answer = _answer_in(work.tree, event.above)
    return "" if answer is None else fields.editable(event.question.field, answer)


def _type(work: SavedProblem, event: Event, text: str, *, refused: bool = False) -> SavedProblem:
    if text == _resting_text(work, event):
        return _spend_draft(work, event.above, event.at)
    return _put_draft(work, event.above, Draft(text, event.question, event.at, refused))


def _commit(work: SavedProblem, event: Event, text: str) -> SavedProblem:
    try:
        value = fields.read(event.question.field, text)
    except Unreadable:
        return _type(work, event, text, refused=True)
    control = event.question.field.control
    untouched = control is Kind.BLANKS and not work.tree.siblings(event.above)
    if not value and event.explicit and (control is Kind.RADIO or untouched):
        return _put_draft(work, event.above, Draft("", event.question, event.at, refused=True))
    tree, current = work.tree, _answer_in(work.tree, event.above)
    if value.strip() or (event.explicit and not tree.siblings(event.above)):
        tree = tree.commit(event.above, value, event.question.key, at=event.at)
    elif current is not None and current != value:
        tree = tree.follow(event.above, at=event.at)
    return _answered(work, event, tree)


def _step(work: SavedProblem, event: Event) -> SavedProblem:
    # A new answer joins the end of the list, between its last and its first.
    tried = work.tree.siblings(event.above)
    neighbour = tried[0 if event.by > 0 else -1].value if tried else None
    work = _commit_draft(work, event, sparing=neighbour)
    if _holds_text(work, event.above):
        return work
    return _answered(work, event, work.tree.step(event.above, event.by, at=event.at))


def _choose(work: SavedProblem, event: Event) -> SavedProblem:
    work = _commit_draft(work, event, sparing=event.text)
    if _holds_text(work, event.above):
        return work
    tree, key = work.tree, event.question.key
    if any(node.value == event.text for node in tree.siblings(event.above)):
        return _answered(work, event, tree.commit(event.above, event.text, key, at=event.at))
    found = suggestions(tree, event.above, event.question)
    key = next((each.node.question for each in found if each.node.value == event.text), key)
    return _answered(work, event, tree.take(event.above, event.text, key, at=event.at))


def _holds_text(work: SavedProblem, above: Above) -> bool:
    """Say whether a draft could not be committed, so that a switch would lose it."""
    return draft_in(work, above) is not None


def _commit_draft(work: SavedProblem, event: Event, *, sparing: str | None) -> SavedProblem:
    """Commit the field's draft, if it has one, without evicting the answer being switched to."""
    draft, tree = draft_in(work, event.above), work.tree
    if draft is None:
        return work
    if (oldest := tree.next_evicted(event.above)) and oldest.value == sparing:
        visited = tree.commit(event.above, oldest.value, at=event.at)
        work = replace(work, tree=visited.follow(tree.path, at=event.at))
    return _commit(work, event, draft.text or "")


def _transpose(work: SavedProblem, event: Event) -> SavedProblem:
    draft = draft_in(work, event.above)
    try:
        text = fields.transpose(draft.text or "" if draft else _resting_text(work, event))
    except Unreadable:
        return work
    return _type(work, event, text)


def _restore(work: SavedProblem, event: Event) -> SavedProblem:
    work = _settle(work, event.at)
    return _moved(work, work.tree.follow(event.answers, at=event.at))


def _settle(work: SavedProblem, at: int) -> SavedProblem:
    """Commit the drafts along the active path: deepest first, so each stays with its branch."""
    path = work.tree.path
    for depth in range(len(path), -1, -1):
        if draft := draft_in(work, path[:depth]):
            event = Event(Action.COMMIT, at, above=path[:depth], question=draft.question)
            work = _commit(work, event, draft.text or "")
    return work


def _answered(work: SavedProblem, event: Event, tree: Tree) -> SavedProblem:
    work = _spend_draft(work, event.above, event.at)
    return _moved(work, tree, {len(event.above): event.question})


def _moved(
    work: SavedProblem, tree: Tree, asked: Mapping[int, Question] | None = None
) -> SavedProblem:
    """Keep `inputs[]` equal to the active path, with what is known of its questions."""
    if tree is work.tree:
        return work
    # Down to the first answer that differs, the script asks what it asked before.
    known = work.inputs[: shared_length(work.answers, tree.path) + 1]
    inputs = []
    for depth, node in enumerate(tree.active):
        entry = known[depth] if depth < len(known) else SavedInput("", question=_guess(node))
        question = (asked or {}).get(depth, entry.question)
        inputs.append(SavedInput(node.value, True, question, entry.extra))
    return replace(work, tree=tree, inputs=tuple(inputs))


def _guess(node: Node) -> Question:
    """Stand in for a question until a run has asked it."""
    return Question(Field(kind_in(node.question)))


def _spend_draft(work: SavedProblem, above: Above, at: int) -> SavedProblem:
    if draft_in(work, above) is None:
        return work
    return _put_draft(work, above, Draft(None, Question(), at))


def _put_draft(work: SavedProblem, above: Above, draft: Draft) -> SavedProblem:
    if earlier := work.drafts.get(above):
        draft = replace(draft, at=max(draft.at, earlier.at + 1))
    return replace(work, drafts=_pruned({**work.drafts, above: draft}))


def _pruned(drafts: Mapping[Above, Draft]) -> dict[Above, Draft]:
    spent = sorted((draft.at, above) for above, draft in drafts.items() if draft.text is None)
    dropped = {above for _, above in spent[:-_SPENT_DRAFTS_KEPT]}
    return {above: draft for above, draft in drafts.items() if above not in dropped}
