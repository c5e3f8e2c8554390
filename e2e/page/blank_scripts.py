"""Questions with several blanks, for the tests and the benchmark."""

NINE = """
from answertree.author import ask_all, blank

def row(n):
    cells = (blank.custom(int, n * m, label=f"{n} times {m}") for m in (2, 3, 4))
    return f"<tr><th>{n}</th>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"

head = "<tr><th>×</th><th>2</th><th>3</th><th>4</th></tr>"
ask_all(f"Fill in the table.<table>{head}{row(5)}{row(6)}{row(7)}</table>", worth=0.9)
assert input("What is 8 × 8?") == "64"
"""
NINE_RIGHT = ("10", "15", "20", "12", "18", "24", "14", "21", "28")

OPTIONS = r"""
from answertree.author import ask_all, blank, plot

word = blank.text("parabola", slips={"hyperbola": "That is the graph of $y = 1/x$."})
opens = blank.choice("upwards", ["upwards", "downwards"])
slope = blank.choice("$2x$", ["$x$", "$2x$", r"$\\frac{x^3}{3}$"])
even = blank.choices(["even", "convex"], ["even", "odd", "convex", "bounded"])
steps = blank.order(["Differentiate", "Solve $f'(x) = 0$", "Test the sign of $f''$"],
                    distractors=["Integrate"])
pairs = blank.match({"$f(2)$": "four", "$f(3)$": "nine"}, distractors=["six"])
paper = plot(lambda x: x * x, x=(-4, 4), y=(-1, 7), description="The graph of f")
vertex = blank.points([(0, 0), (2, 4)], on=paper)
ask_all(f'''<p>The graph of $f(x) = x^2$ is a {word}, and opens {opens}.</p>
<p>Its derivative is {slope}</p> <p>Tick what it is. {even}</p>
To find its minimum: {steps} Match the values. {pairs} Mark it at $x = 0$ and $x = 2$. {vertex}''')
""".replace("\\\\", "\\")
