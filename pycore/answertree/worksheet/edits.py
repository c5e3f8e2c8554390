"""What each event does to the work on one problem. Nothing here needs a run."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from answertree import fields
from answertree.fields import Field, Kind, Unreadable
from answertree.files import Draft, Question, SavedInput, SavedProblem
from answertree.problem import Prompt, Run, Status
from answertree.tree import Node, Suggestion, Tree, shared_length
from answertree.worksheet import ahead
from answertree.worksheet.events import Action, Event

Above = tuple[str, ...]


def apply(work: SavedProblem, event: Event) -> SavedProblem:
    draft = work.drafts.get(event.above)
    if draft and event.over not in (None, draft.text) and draft.tab != event.tab:
        work = _strand(work, event.above, unless=event.text)  # the student never saw it
    match event.action:
        case Action.DRAFT:
            return _type(work, event, event.text)
        case Action.AHEAD:
            draft = Draft(event.text, Question(), event.at) if event.text else None
            return put_beside(work, ahead.place_at(event.depth), draft)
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


def note_questions(work: SavedProblem, run: Run) -> SavedProblem:
    """Record what a run of the active path asked, and fill a new field with text typed ahead."""
    for prompt in run.prompts[len(work.tree.path) :][:1]:
        for above, draft in ahead.arrival(work, prompt, question_of(prompt)).items():
            work = put_beside(work, above, draft)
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


def put_beside(work: SavedProblem, above: Above, draft: Draft | None) -> SavedProblem:
    """Put a draft in a place without losing one that is there."""
    return _put_draft(_strand(work, above, unless=draft.text) if draft else work, above, draft)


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


def _answer_in(tree: Tree, above: Above) -> str | None:
    path = tree.path
    return path[len(above)] if len(path) > len(above) and path[: len(above)] == above else None


def _resting_text(work: SavedProblem, event: Event) -> str:
    answer = _answer_in(work.tree, event.above)
    return "" if answer is None else fields.editable(event.question.field, answer)


def _type(work: SavedProblem, event: Event, text: str, *, refused: bool = False) -> SavedProblem:
    if text == _resting_text(work, event):
        return _put_draft(work, event.above, None)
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
    return above in work.drafts


def _commit_draft(work: SavedProblem, event: Event, *, sparing: str | None) -> SavedProblem:
    """Commit the field's draft, if it has one, without evicting the answer being switched to."""
    draft, tree = work.drafts.get(event.above), work.tree
    if draft is None:
        return work
    if (oldest := tree.next_evicted(event.above)) and oldest.value == sparing:
        visited = tree.commit(event.above, oldest.value, at=event.at)
        work = replace(work, tree=visited.follow(tree.path, at=event.at))
    return _commit(work, event, draft.text)


def _transpose(work: SavedProblem, event: Event) -> SavedProblem:
    draft = work.drafts.get(event.above)
    try:
        text = fields.transpose(draft.text if draft else _resting_text(work, event))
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
        if draft := work.drafts.get(path[:depth]):
            event = Event(Action.COMMIT, at, above=path[:depth], question=draft.question)
            work = _commit(work, event, draft.text)
    return work


def _answered(work: SavedProblem, event: Event, tree: Tree) -> SavedProblem:
    work = _put_draft(work, event.above, None)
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


def _strand(work: SavedProblem, above: Above, *, unless: str) -> SavedProblem:
    """Take a draft out of its place and keep it under the problem, `unless` that is its text."""
    draft = work.drafts.get(above)
    if draft is None or not draft.text.strip() or draft.text == unless:
        return work
    others = (each for each in work.stranded if (each[0], each[1].text) != (above, draft.text))
    return replace(_put_draft(work, above, None), stranded=(*others, (above, draft)))


def _put_draft(work: SavedProblem, above: Above, draft: Draft | None) -> SavedProblem:
    if draft is not None:
        return replace(work, drafts={**work.drafts, above: draft})
    if above not in work.drafts:
        return work
    return replace(work, drafts={at: each for at, each in work.drafts.items() if at != above})
