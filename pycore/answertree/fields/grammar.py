"""The one grammar of expressions, for matrix entries and for the authors' helpers.

    sum      = product {("+" | "-") product}
    product  = signed {("*" | "/") signed | power}      a bare `power` is implied multiplication
    signed   = ["+" | "-"] power
    power    = primary ["!"] ["^" signed]
    primary  = number | name | "(" sum ")" | "|" sum "|" | function argument

Nothing typed is ever evaluated as Python.
"""

from functools import lru_cache

from answertree.fields.bounds import check_size
from answertree.fields.kinds import Unreadable, slip
from answertree.fields.syntax import ARGUMENT_COUNTS, Call, Negation, Node, Number, Operation
from answertree.fields.tokens import Dialect, Token, tokenize

MAX_DEPTH = 24
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_END = Token("")


@lru_cache(maxsize=1024)
def parse(text: str, dialect: Dialect) -> Node:
    """Return the tree of `text`, which has been through `plain_mathematics`."""
    tree = _Parser(tokenize(text, dialect)).whole()
    check_size(tree)
    return tree


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = [*tokens, _END]
        self._position = 0
        self._depth = 0
        self._in_bars = False

    def whole(self) -> Node:
        tree = self._sum()
        if self._next is not _END:
            raise self._unexpected()
        return tree

    @property
    def _next(self) -> Token:
        return self._tokens[self._position]

    @property
    def _last(self) -> Token:
        return self._tokens[self._position - 1]

    def _take(self, *signs: str) -> str:
        sign = self._next.text
        if sign not in signs:
            return ""
        self._position += 1
        return sign

    def _unexpected(self) -> Unreadable:
        text = self._next.text
        if text == ",":
            return slip("comma")
        if text in CLOSERS.values():
            return slip("unopened", text=text)
        return slip("misplaced", text=text)

    def _sum(self) -> Node:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = Operation(sign, tree, self._product(may_be_signed=sign == "-"))
        return tree

    def _product(self, *, may_be_signed: bool = True) -> Node:
        # `1 - -2` is meant, while `1++2` and `1+-2` are more likely a slip or a plus-or-minus.
        signed = may_be_signed or (self._next.text == "-" and self._next.spaced)
        tree = self._signed() if signed else self._power()
        sign = ""
        while True:
            if written := self._take("*", "/"):
                tree = Operation(sign := written, tree, self._signed())
            elif self._factor_follows():
                if sign == "/" and not self._next.spaced:
                    raise slip("ambiguous_division")
                tree = Operation(sign := "*", tree, self._power())
            else:
                return tree

    def _factor_follows(self) -> bool:
        token = self._next
        if isinstance(token.atom, Number):
            raise slip("missing_sign", left=self._last.text, right=token.text)
        if token.text == "|":
            return not self._in_bars
        return bool(token.atom or token.function or token.text in CLOSERS)

    def _signed(self) -> Node:
        return Negation(self._power()) if self._take("+", "-") == "-" else self._power()

    def _power(self) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise slip("too_complex")
        tree = self._primary()
        if self._take("!"):
            tree = Call("factorial", (tree,))
        if self._take("^"):
            tree = Operation("^", tree, self._signed())
        self._depth -= 1
        return tree

    def _primary(self) -> Node:
        token = self._next
        if token.atom:
            self._position += 1
            return token.atom
        if token.function:
            self._position += 1
            return self._call(token)
        if token.text in CLOSERS:
            return self._bracketed(commas=False)[0]
        if token.text == "|":
            return Call("Abs", self._bracketed(commas=False))
        if self._position and (token is _END or token.text in CLOSERS.values()):
            raise slip("incomplete", text=self._last.text)
        raise self._unexpected()

    def _bracketed(self, *, commas: bool) -> tuple[Node, ...]:
        opener = self._take("|", *CLOSERS)
        outside, self._in_bars = self._in_bars, opener == "|"
        inside = [self._sum()]
        while commas and self._take(","):
            inside.append(self._sum())
        if not self._take(CLOSERS.get(opener, "|")):
            if self._next is _END or self._next.text in CLOSERS.values():
                raise slip("unclosed", text=opener)
            raise self._unexpected()
        self._in_bars = outside
        return tuple(inside)

    def _call(self, name: Token) -> Node:
        base = (self._primary(),) if self._take("_") else ()
        exponent = self._signed_primary() if self._take("^") else None
        if exponent and not isinstance(exponent, Number):
            raise slip("function_power", text=name.text)
        counts = ARGUMENT_COUNTS.get(name.function, (1,))
        start = self._position
        if self._next.text in CLOSERS:
            arguments = self._bracketed(commas=True) + base
        else:
            arguments = (self._bare_argument(name.function),)
        if 2 in counts and len(arguments) == 1:
            self._refuse_decimal_comma(start)
        if len(arguments) not in counts:
            raise slip("arguments", text=name.text, count=counts[0])
        call = Call(name.function, arguments)
        return Operation("^", call, exponent) if exponent else call

    def _signed_primary(self) -> Node:
        if self._next.function:
            raise self._unexpected()
        return Negation(self._power()) if self._take("-") else self._primary()

    def _refuse_decimal_comma(self, start: int) -> None:
        """`log(8,2)` could be of 8.2, or of 8 to base 2."""
        for token in self._tokens[start : self._position]:
            if token.atom and "," in token.text:
                raise slip("argument_comma", text=token.text)

    def _bare_argument(self, function: str) -> Node:
        """A root covers one factor, as in `√2x`; the rest take a product, as in `sin 2x`."""
        tree = self._signed()
        if function in ("sqrt", "cbrt"):
            return tree
        while self._next.atom and self._factor_follows():
            tree = Operation("*", tree, self._power())
        if self._next.text == "/" and not self._next.spaced:
            raise slip("ambiguous_argument", text=function)
        return tree
