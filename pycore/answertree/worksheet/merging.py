"""Two records of one problem become one, and nothing in either is lost.

The trees are united. What is left to settle is which path is active, and where each draft goes.
Tabs share a clock, so the one that moved last leads. Devices do not, so on Open the side that holds
all of the other's answers leads, and only a real conflict is left to the clocks and then shown.

No clock can tell a draft that was finished elsewhere from one that was never seen there. So each
record notes the last draft that it has `seen` of each tab. A draft that one side has seen and no
longer holds was dealt with. Any other is kept: in its field, or `stranded` if that is taken.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from answertree.files import Draft, Rival, SavedProblem, fingerprint
from answertree.tree import Node, Tree

Above = tuple[str, ...]
Placed = tuple[Above, Draft]

# Forgetting a tab costs only that a finished draft of its own may be offered once more.
_TABS_SEEN = 40


def join_tabs(mine: SavedProblem, theirs: SavedProblem) -> SavedProblem:
    """Take in what another tab on this device holds."""
    they_lead = (theirs.moved, theirs.tree.root.used) > (mine.moved, mine.tree.root.used)
    leader, follower = (theirs, mine) if they_lead else (mine, theirs)
    since = -1 if leader.moved == follower.moved else leader.moved
    tree = _united(mine.tree, theirs.tree, leader.tree.path)
    return _joined(mine, theirs, leader, tree, since)


def join_file(mine: SavedProblem, theirs: SavedProblem, at: int) -> SavedProblem:
    """Take in what a file holds, wherever and whenever it was written."""
    theirs = replace(theirs, rivals=tuple(replace(each, from_file=True) for each in theirs.rivals))
    has_all, they_have_all = _holds(mine.tree, theirs.tree), _holds(theirs.tree, mine.tree)
    is_plain = has_all != they_have_all
    they_lead = they_have_all if is_plain else theirs.tree.root.used > mine.tree.root.used
    leader, follower = (theirs, mine) if they_lead else (mine, theirs)
    tree = _united(mine.tree, theirs.tree, leader.tree.path)
    joined = _joined(mine, theirs, leader, tree, math.inf)
    if not is_plain:
        joined = _with_rival(joined, follower.tree, from_file=not they_lead)
    if joined.tree.path == mine.tree.path:
        return joined
    return replace(joined, moved=max(at, mine.moved + 1))


def as_of(work: SavedProblem, at: int) -> SavedProblem:
    """Return the work without its claim to know of anything typed from `at` on."""
    return replace(
        work,
        drafts={above: draft for above, draft in work.drafts.items() if draft.at < at},
        stranded=tuple(placed for placed in work.stranded if placed[1].at < at),
        seen={tab: min(latest, at - 1) for tab, latest in work.seen.items()},
        moved=min(work.moved, at - 1),
    )


def having_seen(seen: Mapping[str, int], more: Iterable[tuple[str, int]]) -> dict[str, int]:
    latest = dict(seen)
    for tab, at in more:
        latest[tab] = max(at, latest.get(tab, at))
    # By content alone, or two tabs could answer each other's writes for ever.
    return dict(sorted(latest.items(), key=lambda entry: entry[::-1])[-_TABS_SEEN:])


def still_open(rivals: Iterable[Rival], path: Above) -> tuple[Rival, ...]:
    """Leave out each rival that the active path, or a longer rival, contains."""
    kept: list[Rival] = []
    for rival in sorted(rivals, key=lambda each: (-len(each.answers), -each.at, each.answers)):
        longer = (path, *(each.answers for each in kept))
        if all(other[: len(rival.answers)] != rival.answers for other in longer):
            kept.append(rival)
    return tuple(kept)


def rival_key(rival: Rival) -> str:
    return fingerprint(rival.answers)


def _holds(tree: Tree, other: Tree) -> bool:
    pairs = [(tree.root, other.root)]
    while pairs:
        node, its_match = pairs.pop()
        children = {child.value: child for child in node.children}
        if any(child.value not in children for child in its_match.children):
            return False
        pairs += [(children[child.value], child) for child in its_match.children]
    return True


def _united(mine: Tree, theirs: Tree, path: Above) -> Tree:
    # Where the leader's clock is behind, following its path makes it the later one too.
    return mine.merge(theirs).follow(path, at=0)


def _joined(
    mine: SavedProblem, theirs: SavedProblem, leader: SavedProblem, tree: Tree, since: float
) -> SavedProblem:
    """The follower's drafts from after `since` count as much as the leader's."""
    follower = mine if leader is theirs else theirs
    drafts, stranded = _place_drafts(leader, follower, tree, since)
    rivals = (*_unsettled(mine, theirs), *_unsettled(theirs, mine))
    same_path = (work for work in (mine, theirs) if work.tree.path == tree.path)
    bests = (best for best in (mine.best, theirs.best) if best)
    joined = replace(
        mine,
        inputs=next((work.inputs for work in same_path if work.inputs), ()),
        drafts=drafts,
        stranded=stranded,
        rivals=still_open(rivals, tree.path),
        seen=having_seen(mine.seen, theirs.seen.items()),
        moved=max(mine.moved, theirs.moved),
        best=max(bests, key=lambda best: best.score, default=None),
        extra={**theirs.extra, **mine.extra},
    )
    return mine if tree is mine.tree and joined == mine else replace(joined, tree=tree)


def _place_drafts(
    leader: SavedProblem, follower: SavedProblem, tree: Tree, since: float
) -> tuple[dict[Above, Draft], tuple[Placed, ...]]:
    # Of the same text typed twice, both sides must keep the same one, or each would drop both.
    alive = sorted({*_unspent(leader, follower), *_unspent(follower, leader)}, key=_age)
    latest = {(above, draft.text): draft for above, draft in alive}
    known = _all_drafts(leader)

    def claim(placed: Placed) -> int:
        above, draft = placed
        if placed in follower.stranded and placed not in known:
            return 0  # put aside since the leader last saw it
        if above in leader.drafts and leader.drafts[above].text == draft.text:
            return 2
        if placed in known or follower.drafts.get(above) != draft:
            return 0
        return 2 if draft.at > since else int(_answer_in(tree, above) is None)

    drafts: dict[Above, Draft] = {}
    stranded: list[Placed] = []
    contenders = [(above, draft) for (above, _), draft in latest.items()]
    for above, draft in sorted(contenders, key=lambda p: (claim(p), _age(p)), reverse=True):
        if claim((above, draft)) and above not in drafts:
            drafts[above] = draft
        elif draft.text.strip() and all(n.value != draft.text for n in tree.siblings(above)):
            stranded.append((above, draft))
    return drafts, tuple(sorted(stranded, key=_age))


def _age(placed: Placed) -> tuple[int, str, Above, str]:
    above, draft = placed
    return draft.at, draft.tab, above, draft.text


def _all_drafts(work: SavedProblem) -> tuple[Placed, ...]:
    return (*work.drafts.items(), *work.stranded)


def _unspent(work: SavedProblem, other: SavedProblem) -> Iterator[Placed]:
    held = {_age(placed) for placed in _all_drafts(other)}
    for above, draft in _all_drafts(work):
        if draft.at > other.seen.get(draft.tab, -1) or _age((above, draft)) in held:
            yield above, draft


def _unsettled(work: SavedProblem, other: SavedProblem) -> Iterator[Rival]:
    held = {rival.answers for rival in other.rivals}
    for rival in work.rivals:
        if rival.at > other.seen.get(rival_key(rival), -1) or rival.answers in held:
            yield rival


def _with_rival(work: SavedProblem, lost: Tree, *, from_file: bool) -> SavedProblem:
    rival = Rival(lost.path, lost.root.used, from_file)
    settled = work.seen.get(rival_key(rival), -1)
    if from_file and rival.at <= settled:  # the same file again
        return work
    rival = replace(rival, at=max(rival.at, settled + 1))
    rivals = still_open((*work.rivals, rival), work.tree.path)
    if rival not in rivals:
        return work
    return replace(work, rivals=rivals, seen=having_seen(work.seen, [(rival_key(rival), rival.at)]))


def _answer_in(tree: Tree, above: Above) -> Node | None:
    node = tree.root
    for value in above:
        node = next((child for child in node.children if child.value == value), Node(value))
    return node.resumed
