"""Expressions compared by algebra, feedback on a known slip, and a hint."""

import random

from sympy import Rational, Symbol, exp, latex

from answertree.author import (
    ask_choice,
    ask_expression,
    ask_number,
    award,
    close,
    equivalent,
    expect,
    hint,
    require,
)

x = Symbol("x")
a = random.choice([-4, -3, -2, 2, 3, 4])
b = random.choice([-7, -5, -1, 1, 5, 7])
k = random.choice([-3, -2, 2, 3])

f = (a * x + b) * exp(k * x)
slope = a * k * x + a + b * k  # f' without its factor exp(kx), which is always positive
derivative = slope * exp(k * x)
turning_point = Rational(-(a + b * k), a * k)
kind = "a minimum" if a * k > 0 else "a maximum"
no_chain_rule = (a * x + b + a) * exp(k * x)

expect(derivative, turning_point, kind)
expect(no_chain_rule, score=0.2)

print(f"Let $$f(x) = {latex(f)}.$$ Find $f'(x)$, and type it as in <code>3x e^(2x)</code>.")
hint("Use the product rule: $(uv)' = u'v + uv'$.")
answer = ask_expression(variables=[x])
require(
    not equivalent(answer, no_chain_rule),
    f"The product rule is right. But what is the derivative of ${latex(exp(k * x))}$?",
    score=0.2,
)
require(equivalent(answer, derivative), "Differentiate one factor at a time, and add the results.")
award(0.45)

point = ask_number("For which $x$ is $f'(x) = 0$? Give a fraction, or three decimal places.")
require(close(point, turning_point, absolute=0.001), "Only one factor of $f'(x)$ can be zero.")
award(0.8)

chosen = ask_choice("What does $f$ have there?", ["a minimum", "a maximum", "neither"])
require(chosen == kind, f"Follow the sign of ${latex(slope)}$ as $x$ passes that point.")

print("The derivative changes sign just once, so this extremum is global as well.")
