"""The page's KaTeX, as `check` asks it."""

import pytest
import sympy

from answertree.host.engines.engine import Engine
from answertree.teaching.checking.mathematics import refusals

RENDERED = r"""
\frac12 + \dfrac{a}{b} - \sqrt[3]{x} \cdot \sqrt2
x_1^2 + {x^2}^3 + f'_1 + f''(x)^2 + \sum\limits_{i=1}^n a_i + {}^{14}_6C
\left( \frac{a}{b} \middle| c \right] \left\{ x \right. \left\langle u \right\|
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \begin{array}{r|r} 1 & 2 \\ \hline 3 & 4 \end{array}
f(x) = \begin{cases} 1 & \text{if $x_1 > 0$} \\ 0 & \text{otherwise} \end{cases}
\begin{align*} a &= b \\ &= c \end{align*} \begin{eqnarray} a &=& b \end{eqnarray}
\mbox{so} \hfill \eqref{one} \label{eq_1} \pmatrix{1 & 2 \\ 3 & 4} \cases{1 & x \\ 0 & y}
\newcommand{\Vect}[1]{\mathbf{#1}} \Vect{v}
\DeclareMathOperator{\rk}{rk} \rk A \tag{1} \bbox{x} \unicode{x41}
\color{red} x \textcolor{#ff0000}{y} \colorbox{yellow}{z} \boxed{x^2}
50\% \, \; \! \ \{ \} \_ \# \& \$ \| \\ a~b % a comment with { and \nothing
\text{a\_b, 5\%, \ldots \quad \textbf{c} \(x^2\)} \operatorname{rank} A \mathbb R \vec v \hat{x}
\overset{!}{=} \underbrace{a+b}_{n} \xrightarrow[a]{b} \binom nk {n \choose k} \pmod{7} \not\in
\verb|a_{b| \hspace{1em} \kern2pt \big( \Big\} α ≤ β \substack{a \\ b}
""".strip().splitlines()

REFUSED = [
    *r"""
\Rr^2
\vect{v}
\root 3 \of x
\frac{1}
\frac{1}{2
{x}}
x^
x^2^3
a_1_2
\sqrt
a & b
\begin{matrix} {a & b} \end{matrix}
\begin{pmatrix} 1 \end{bmatrix}
\begin{pmatrix} 1
\begin{tabular}{c} 1 \end{tabular}
\end{matrix}
\left( x
x \right)
\left{ x \right}
\text{a_b}
\text{\alpha}
\mbox{x^2}
#1
\frac{50%}{2}
\begin{alignat}{1} a \end{alignat}
\1
""".strip().splitlines(),
    "\frac{1}{2}",  # not raw, so it starts with a form feed
    "\alpha",
    "x \\",
]


def refused(formulas, display=False):
    with Engine() as engine:
        reasons = engine.drive(refusals([(tex, display) for tex in formulas]))
    return [tex for (tex, _), why in reasons.items() if why]


@pytest.mark.parametrize("display", [False, True])
def test_it_renders_what_authors_write(display):
    assert refused(RENDERED, display) == []


def test_it_refuses_the_usual_mistakes():
    assert refused(REFUSED) == REFUSED


def test_it_renders_what_sympy_prints():
    x, n = sympy.symbols("x n_1")
    f = sympy.Function("f")
    printed = [
        *(sympy.Matrix([[x, 1 / x], [sympy.sqrt(2), -sympy.I]]), sympy.eye(12), sympy.Abs(x) ** n),
        *(sympy.Integral(f(x), (x, 0, sympy.oo)), sympy.Sum(x**n, (n, 0, 5)), f(x).diff(x, 2)),
        *(sympy.Piecewise((x, x > 0), (0, True)), sympy.Interval.Ropen(0, 1), sympy.EmptySet),
        *(sympy.Limit(sympy.floor(x), x, 0), sympy.binomial(n, 2), sympy.cbrt(x), sympy.nan),
        *({x: 1}, [1, 2], (1,), True, None, "a_b", sympy.Mod(x, 3), sympy.Float(1e-30), ~x),
    ]
    assert refused([sympy.latex(value) for value in printed]) == []
