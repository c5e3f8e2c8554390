"""A graph with a jump, a word in place of a number, and a choice of all that apply."""

import random

from answertree.author import ask_all, blank, plot

a = random.randint(-2, 2)
left, right, value = random.choices(random.sample(range(-2, 5), 3), k=3)

figure = plot(
    plot.curve(lambda x: left + (x - a) / 2, (-5, a), color="blue"),
    plot.curve(lambda x: right - (x - a) ** 2 / 8, (a, 5), color="blue"),
    *(plot.point((a, y), hollow=y != value) for y in sorted({left, right, value})),
    x=(-5, 5),
    y=(-5, 5),
    description=f"As x nears {a}, the graph nears {left} from the left and {right} from the "
    f"right. A solid dot is at ({a}, {value}).",
)
print(figure)

from_left = blank.number(left, words=["DNE"], label="limit from the left")
both = blank.number(left if left == right else "DNE", words=["DNE"], label="limit")
facts = {
    "defined": True,
    "continuous from the left": left == value,
    "continuous from the right": right == value,
}
true = blank.choices([fact for fact in facts if facts[fact]], list(facts), label="what holds")

ask_all(
    "This is the graph of $f$. Write DNE for a limit that does not exist."
    rf"<p>$\lim_{{x \to {a}^-}} f(x) = {from_left}$</p><p>$\lim_{{x \to {a}}} f(x) = {both}$</p>"
    f"At ${a}$, the function is: {true}"
)
