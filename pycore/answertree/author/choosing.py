"""Blanks that are answered with the question's own options: choosing, ordering and matching."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from answertree.author.blank_base import Blank, Common, Judgement, is_function
from answertree.author.misuse import Misuse
from answertree.fields import Field, arranging
from answertree.messages import say
from answertree.problem import AskedBlank, Output, current
from answertree.problem.blanks import in_words
from answertree.problem.markup import to_html
from answertree.problem.running import calling_line

MOST_OPTIONS = 50
_SHUFFLES = 20


def choice(
    right: Any, options: Iterable[Any], *, shuffle: bool = False, **common: Unpack[Common]
) -> Blank:
    """Pick one of `options`. The value is the option itself."""
    return _Choice(_offered(options, shuffle, common), right, **common)


def choices(
    right: Any,
    options: Iterable[Any],
    *,
    shuffle: bool = False,
    partial: bool = False,
    **common: Unpack[Common],
) -> Blank:
    """Tick all that apply. With `partial`, each wrong tick cancels a right one."""
    return _Choices(_offered(options, shuffle, common), right, partial, **common)


def order(
    items: Any,
    options: Iterable[Any] | None = None,
    *,
    distractors: Iterable[Any] = (),
    also: Iterable[Iterable[Any]] = (),
    partial: bool = True,
    **common: Unpack[Common],
) -> Blank:
    """Put `items` in their order, or in one of `also`, and leave `distractors` out.

    Where a function or the script judges, `options` are the items.
    """
    if _is_answer(items):
        items = _listed(items)
    elif options is None:
        raise Misuse("Where a function or the script judges an order, give its items as `options`.")
    rights = [_listed(each) for each in also] + ([items] if _is_answer(items) else [])
    listed = _listed(items if options is None else options)
    extra = _distinct([item for each in (*rights, distractors) for item in each], without=listed)
    offered = _Options([*listed, *extra])
    orders = [[offered.name(item) for item in each] for each in rights]
    offered.shuffle(unlike=orders)
    return _Order(offered, items, orders, partial, **common)


def match(
    pairs: Any,
    options: tuple[Iterable[Any], Iterable[Any]] | None = None,
    *,
    distractors: Iterable[Any] = (),
    partial: bool = True,
    **common: Unpack[Common],
) -> Blank:
    """Match each key of `pairs` with its value. Several may share one.

    Where a function or the script judges, `options` are the left and the right side.
    """
    if _is_answer(pairs):
        pairs = _pairs(pairs)
        options = options or ([a for a, _ in pairs], _distinct([b for _, b in pairs]))
    elif options is None:
        raise Misuse("Where a function or the script judges a match, give options=(left, right).")
    left, right = map(_listed, options)
    offered = _Options([*right, *_distinct(_listed(distractors), without=right)])
    offered.shuffle(unlike=[offered.names[: len(right)]])
    return _Match(_Options(left), offered, pairs, partial, **common)


class _Options:
    """An author's options, each under a name that a student could type and a file can hold."""

    def __init__(self, options: Sequence[Any]) -> None:
        names = [in_words(str(option)) for option in options]
        if not 0 < len(options) <= MOST_OPTIONS:
            raise Misuse(f"Give from 1 to {MOST_OPTIONS} options, not {len(options)}.")
        printed = [str(option).strip() for option in options]
        if not all(printed) or len(set(printed)) < len(printed):
            raise Misuse(f"Give options that are distinct and not blank: {names!r}")
        if not all(names) or len(set(names)) < len(names):  # told apart only by how they look
            mixed = _shuffled(range(1, len(names) + 1), printed)
            names = [f"{name} #{n}".lstrip() for name, n in zip(names, mixed, strict=True)]
        self.names = names
        self.values = dict(zip(names, options, strict=True))

    def name(self, given: Any) -> str:
        found = (name for name, option in self.values.items() if str(option) == str(given))
        equal = (name for name, option in self.values.items() if (option == given) is True)
        if not (name := next(found, None) or next(equal, None)):
            raise Misuse(f"{in_words(str(given))!r} is not among the options {self.names!r}.")
        return name

    def shuffle(self, unlike: Sequence[Sequence[str]] = ()) -> None:
        """Put them in an order that depends on the seed, and gives none of `unlike` away."""
        for attempt in range(_SHUFFLES):
            self.names = _shuffled(self.names, [*sorted(self.names), str(attempt)])
            if not any([n for n in self.names if n in each] == list(each) for each in unlike):
                return

    def html(self) -> tuple[str, ...]:
        running, line = current(), calling_line()

        def render(text: str) -> Output:
            return running.render(text, line) if running else Output(text, to_html(text))

        return tuple(render(str(self.values[name])).html for name in self.names)


class _Choice(Blank):
    def __init__(self, options: _Options, right: Any, **common: Unpack[Common]) -> None:
        self._options = options
        super().__init__(Field(parameters=(*options.names,), form=self._form()), right, **common)

    def _form(self) -> str:
        return arranging.CHOICE

    def asked(self) -> AskedBlank:
        return replace(super().asked(), options=self._options.html())

    def value(self, text: str) -> Any:
        return self._options.values[arranging.picked(self.field, text)[0]]

    def expected(self, given: Any) -> Any:
        return [self._options.name(given)]

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        return Judgement(float(set(arranging.picked(self.field, text)) == set(right)))

    def write(self, right: Any) -> str:
        return "\n".join(right)


class _Choices(_Choice):
    def __init__(
        self, options: _Options, right: Any, partial: bool, **common: Unpack[Common]
    ) -> None:
        self._partial = partial
        super().__init__(options, right, **common)

    def _form(self) -> str:
        return arranging.CHOICES

    def value(self, text: str) -> Any:
        names = sorted(arranging.picked(self.field, text), key=self._options.names.index)
        return [self._options.values[name] for name in names]

    def expected(self, given: Any) -> Any:
        names = {self._options.name(each) for each in _listed(given)}
        if not names:
            raise Misuse('An empty blank earns nothing, so offer an option such as "none of them".')
        return sorted(names, key=self._options.names.index)

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        if not self._partial:
            return super().judge(text, value, right)
        net = sum(1 if name in right else -1 for name in arranging.picked(self.field, text))
        return Judgement(max(net, 0) / len(right))


class _Order(_Choice):
    def __init__(
        self,
        options: _Options,
        right: Any,
        orders: list[list[str]],
        partial: bool,
        **common: Unpack[Common],
    ) -> None:
        self._orders, self._partial = orders, partial
        super().__init__(options, right, **common)

    def _form(self) -> str:
        return arranging.ORDER

    def value(self, text: str) -> Any:
        return [self._options.values[name] for name in arranging.picked(self.field, text)]

    def expected(self, given: Any) -> Any:
        return [self._options.name(each) for each in _listed(given)]

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        given = arranging.picked(self.field, text)
        orders = self._orders if right in self._orders else [right]  # the latter for a known slip
        best = max(_in_order(given, each) / max(len(given), len(each)) for each in orders)
        return Judgement(best if self._partial else float(best == 1))


class _Match(Blank):
    def __init__(
        self, left: _Options, right: _Options, pairs: Any, partial: bool, **common: Unpack[Common]
    ) -> None:
        self._left, self._right, self._partial = left, right, partial
        super().__init__(arranging.matching(left.names, right.names), pairs, **common)

    def asked(self) -> AskedBlank:
        return replace(super().asked(), options=(*self._left.html(), *self._right.html()))

    def value(self, text: str) -> Any:
        pairs = arranging.paired(self.field, text).items()
        return [(self._left.values[a], self._right.values[b]) for a, b in pairs]

    def expected(self, given: Any) -> Any:
        return {self._left.name(a): self._right.name(b) for a, b in _pairs(given)}

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        given = arranging.paired(self.field, text)
        count, total = len(given.items() & right.items()), len(given.keys() | right.keys())
        if count == total or not self._partial:
            return Judgement(float(count == total))
        return Judgement(count / total, say("blanks.pairs_right", right=count, total=total))

    def write(self, right: Any) -> str:
        return arranging.pairs_text(right)


def _offered(options: Iterable[Any], shuffle: bool, common: Common) -> _Options:
    """Nothing is typed here, so the blank's words become its last options."""
    listed, words = _listed(options), common.pop("words", ())
    last = _distinct([words] if isinstance(words, str) else list(words), without=listed)
    offered = _Options([*listed, *last])
    if shuffle:
        names = offered.names
        offered.names = _shuffled(names[: len(listed)], names) + names[len(listed) :]
    return offered


def _shuffled(items: Iterable[Any], salt: Sequence[str]) -> list[Any]:
    """The script's own random numbers stay as they were, so `shuffle` changes no variant."""
    running = current()
    # Only `random()` is promised to give the same numbers in every version of Python.
    source = random.Random(f"{running.seed if running else 0} {' '.join(salt)}")
    return sorted(items, key=lambda _: source.random())


def _in_order(given: Sequence[str], right: Sequence[str]) -> int:
    """Return how many of `given` could stay where they are."""
    longest: dict[int, int] = {}
    for place in (right.index(name) for name in given if name in right):
        longest[place] = 1 + max((n for at, n in longest.items() if at < place), default=0)
    return max(longest.values(), default=0)


def _is_answer(given: Any) -> bool:
    return given is not None and not is_function(given)


def _listed(given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise Misuse(f"Give a list here, not {given!r}.")
    # A set's own order differs from one process to the next.
    return sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)


def _distinct(items: Sequence[Any], without: Sequence[Any] = ()) -> list[Any]:
    known = set(map(str, without))
    return [item for text, item in {str(i): i for i in items}.items() if text not in known]


def _pairs(given: Any) -> list[tuple[Any, Any]]:
    listed = [_listed(p) for p in (given.items() if isinstance(given, Mapping) else _listed(given))]
    if any(len(pair) != 2 for pair in listed):
        raise Misuse("Give the pairs as a dict, or as a list of (left, right).")
    return [(a, b) for a, b in listed]
