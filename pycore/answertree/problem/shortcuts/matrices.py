"""Builds and reads matrices of fractions without making a sympy object of every entry."""

import functools
import operator
from typing import Any

from answertree.problem.running import current

_SLICINGS = ([int, slice], [slice, int], [slice, slice])


def speed_up_matrices(sympy: Any) -> None:
    for shorten in (_construction, _indexing, _expansion, _dot_product):
        shorten(sympy)


def _construction(sympy: Any) -> None:
    matrix, original = sympy.Matrix, sympy.Matrix._new.__func__
    storage = sympy.polys.matrices.DomainMatrix
    whole = {int, *(type(sympy.Integer(n)) for n in (-1, 0, 1, 2))}
    fractions = {*whole, sympy.Rational, type(sympy.S.Half)}
    readable = {*fractions, str}

    @functools.wraps(original)
    def new(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        layout = _layout(args) if cls is matrix and not kwargs and current() else None
        if not layout or not (types := set(map(type, layout[2]))) <= readable:
            return original(cls, *args, **kwargs)
        rows, columns, entries = layout
        if str in types:
            entries = list(map(cls._sympify, entries))
            if not (types := set(map(type, entries))) <= fractions:
                return original(cls, rows, columns, entries, copy=False)
        domain = sympy.ZZ if types <= whole else sympy.QQ
        nonzero: dict[int, dict[int, Any]] = {}
        for index, entry in enumerate(entries):
            top, bottom = (entry, 1) if type(entry) is int else (entry.p, entry.q)
            if top:
                value = top if domain is sympy.ZZ else domain.dtype(top, bottom)
                nonzero.setdefault(index // columns, {})[index % columns] = value
        return cls._fromrep(storage(nonzero, (rows, columns), domain))

    matrix._new = classmethod(new)


def _layout(args: tuple[Any, ...]) -> tuple[int, int, list[Any]] | None:
    """Return rows, columns and entries, if the arguments are plain lists of a matching size."""
    if not args or type(items := args[-1]) is not list or not items:
        return None
    if len(args) > 1:
        sized = [*map(type, args)] == [int, int, list] and args[0] > 0
        return args if sized and args[0] * args[1] == len(items) else None
    if set(map(type, items)) != {list}:
        return len(items), 1, items
    if not items[0] or len(set(map(len, items))) > 1:
        return None
    return len(items), len(items[0]), [entry for row in items for entry in row]


def _is_whole(value: Any, sympy: Any) -> bool:
    return type(value) is sympy.Matrix and value._rep.domain is sympy.ZZ


def _indexing(sympy: Any) -> None:
    original = sympy.Matrix.__getitem__

    @functools.wraps(original)
    def getitem(self: Any, key: Any) -> Any:
        if current() and _is_whole(self, sympy) and self.rows and self.cols:
            stored = self._rep
            if type(key) is int and 0 <= key < self.rows * self.cols:
                return sympy.Integer(stored.rep.getitem(*divmod(key, self.cols)))
            if type(key) is tuple and [*map(type, key)] in _SLICINGS:
                rows, columns = _chosen(key[0], self.rows), _chosen(key[1], self.cols)
                if rows and columns:
                    return self._fromrep(stored.extract(rows, columns))
        return original(self, key)

    sympy.Matrix.__getitem__ = getitem


def _chosen(index: int | slice, size: int) -> range | None:
    if isinstance(index, slice):
        return range(size)[index]
    return range(index, index + 1) if 0 <= index < size else None


def _expansion(sympy: Any) -> None:
    original = sympy.Matrix.expand

    @functools.wraps(original)
    def expand(self: Any, *args: Any, **kwargs: Any) -> Any:
        if current() and not args and not kwargs and _is_whole(self, sympy):
            return self._fromrep(self._rep.copy())
        return original(self, *args, **kwargs)

    sympy.Matrix.expand = expand


def _dot_product(sympy: Any) -> None:
    original = sympy.Matrix.dot

    def is_whole_vector(value: Any) -> bool:
        return _is_whole(value, sympy) and 1 in value.shape

    @functools.wraps(original)
    def dot(self: Any, b: Any, *args: Any, **kwargs: Any) -> Any:
        if current() and not args and not kwargs and is_whole_vector(self) and is_whole_vector(b):
            left, right = self._rep.to_list_flat(), b._rep.to_list_flat()
            if len(left) == len(right):
                return sympy.Integer(sum(map(operator.mul, left, right)))
        return original(self, b, *args, **kwargs)

    sympy.Matrix.dot = dot
