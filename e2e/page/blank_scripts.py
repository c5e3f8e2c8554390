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

# For each typed kind: the blank, its right answer, and a wrong one for each number put in `{}`.
TYPED = {
    "number": ("number(sympy.pi / 3)", "π/3", "{}π/7"),
    "expression": ("expression(x**2 - 1, form='factored')", "(x-1)(x+1)", "(x-{})(x+7)"),
    "antiderivative": ("expression(x * sympy.sin(x), up_to='constant')", "x sin x + C", "{}cos x"),
    "equation": ("equation(sympy.Eq(y, 2 * x + 1))", "2x - y = -1", "2x - y = {}"),
    "interval": ("interval(sympy.Interval.open(2, 5))", "2 < x < 5", "(-inf, 0] U (1/2, {})"),
    "set": ("set([1 - sympy.sqrt(2), 1 + sympy.sqrt(2)])", "1 ± √2", "{} ± √3"),
    "list": ("list([1, 1, 2])", "1, 1, 2", "1, {}, 3"),
    "vector": ("vector([1, 2], up_to='factor')", "[2, 4]", "[{}, -1]"),
    "matrix": ("matrix([[1, 2], [3, 4]])", "1 2; 3 4", "1 {}; 3 5"),
    "quantity": ("quantity('9.81 m/s^2')", "981 cm/s²", "{} km/h^2"),
    "steps": ("steps('2x + 4 = 10', 'x = 3')", "2x = 6\nx = 3", "2x = 6\nx = -{}"),
    "text": ("text('mitosis')", "Mitosis", "phase {}"),
    "custom": ("custom(int, 0)", "0", "{}"),
}
IMPORTS = "import sympy\nfrom answertree.author import *\nx, y = sympy.symbols('x y')\n"
EVERY_TYPED = IMPORTS + "\n".join(
    [
        *(
            f'print("<p>The {name} is", blank.{code}, "here.</p>")'
            for name, (code, *_) in TYPED.items()
        ),
        "ask_all()",
    ]
)
