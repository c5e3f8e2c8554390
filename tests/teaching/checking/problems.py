"""Small problems: some with one planted fault each, and sound ones that invite a false alarm."""

from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from answertree.files import Problem
from answertree.problem import Script

_START = """\
import json, random
a, b = random.randint(2, 30), random.randint(2, 30)
"""
_PRODUCT = """
print(f"What is ${a} \\\\cdot {b}$?")
if float(input()) != a * b:
    raise Exception("Multiply again.")
"""
_FORM_ONLY = """
print(f"Give the product of {a} and {b}, and then their sum.")
float(input())
float(input())
"""
_GRADING = """
print(f"Give the product of {a} and {b}, and then their sum.")
product, total = float(input()), float(input())
if product != a * b:
    raise Exception("The product is wrong.")
if total != a + b:
    raise Exception("The sum is wrong.")  #score = 0.5
"""


@dataclass(frozen=True)
class Sample:
    """Every script begins with `start`, which sets `a` and `b`."""

    kind: str  # of the planted fault; for a sound problem, of the warning that it earns, if any
    student: str
    grading: str = ""
    solution: str = ""
    start: str = _START

    def scripts(self, name: str) -> dict[str, str]:
        files = {
            f"{name}_Exercise.py" if self.grading else f"{name}.py": self.student,
            f"{name}_Grading.py": self.grading,
            f"{name}_Solution.py": self.solution,
        }
        return {file: self.start + dedent(code) for file, code in files.items() if code}

    def problem(self, name: str = "sample") -> Problem:
        student, *others = (Script(code, file) for file, code in self.scripts(name).items())
        grading = others[0] if self.grading else None
        solution = others[-1] if self.solution else None
        return Problem(
            name, student, marked_later=bool(grading), grading=grading, solution=solution
        )


def write_assignment(folder: Path, samples: dict[str, Sample], settings: str = "") -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "assignment.toml").write_text(settings, encoding="utf-8")
    for name, sample in samples.items():
        for file, code in sample.scripts(name).items():
            (folder / file).write_text(code, encoding="utf-8")
    return folder


PLANTED = {
    "crash_on_some_seeds": Sample("crash", "ratio = a / (b % 5)" + _PRODUCT),
    "crash_after_a_right_answer": Sample(
        "crash",
        _PRODUCT
        + dedent("""
        share = a / (b % 5)
        print(f"Now double {share}.")
        if abs(float(input()) - 2 * share) > 1e-6:
            raise Exception("Double it again.")
        """),
    ),
    "misspelt_name_in_a_refusal": Sample(
        "crash",
        """
        print(f"Add {a} and {b}.")
        answer = float(input())
        if answer != a + b:
            raise Exception(f"It is not {anwser}.")
        """,
    ),
    "hang_on_some_seeds": Sample("hang", "while b % 13 == 0:\n    pass" + _PRODUCT),
    "own_generator": Sample("unstable", "a = random.SystemRandom().randint(2, 10**9)" + _PRODUCT),
    "success_by_exit": Sample(
        "early-exit",
        """
        import sys
        def main():
            if float(input(f"Add {a} and {b}.")) == a + b:
                print("Correct!"); sys.exit(0)
            print("Wrong"); sys.exit(1)
        main()
        """,
    ),
    "marks_for_the_shape": Sample(
        "nonsense",
        """
        print(f"Double the vector ({a}, {b}).")
        (x,), (y,) = json.loads(input())[0]  #matrix(2,1)
        assert (x, y) == (2 * a, 2 * b)  #score = 0.9
        """,
    ),
    "marks_for_any_option": Sample(
        "nonsense",
        """
        print(f"Is {a} even or odd?")
        answer = input()  #radio(even, odd)
        assert answer
        assert answer == ("odd" if a % 2 else "even")  #score = 0.6
        """,
    ),
    "marks_for_each_attempt": Sample(
        "nonsense",
        """
        total = float(input(f"Add {a} and {b}."))
        product = float(input("Multiply them."))  #score = 0.3
        assert (total, product) == (a + b, a * b)  #score = 0.6
        """,
    ),
    "set_order": Sample(
        "hash-order",
        """
        name = list({"Ada", "Bo", "Cy"})[0]
        print(f"{name} has {a} bags of {b} beads. How many beads is that?")
        if float(input()) != a * b:
            raise Exception("Multiply again.")
        """,
    ),
    "module_gone_from_the_page": Sample("browser", "def unused():\n    import tkinter" + _PRODUCT),
    "starts_a_program": Sample(
        "browser", "import subprocess\nif a > 99:\n    subprocess.run(['true'])" + _PRODUCT
    ),
    "solution_out_of_step": Sample(
        "solution",
        _PRODUCT,
        solution="from answertree.author import expect\nexpect(a * b if a > 9 else a + b)",
    ),
    "case_with_another_score": Sample(
        "case",
        "from answertree.author import expect\nexpect(a * b)\nexpect(-a * b, score=0.5)" + _PRODUCT,
    ),
    "blank_passes": Sample(
        "nonsense",
        """
        print(f"Add {a} and {b}.")
        answer = input()
        if answer and float(answer) != a + b:
            raise Exception("Add again.")
        """,
    ),
    "any_text_passes": Sample(
        "nonsense",
        """
        print(f"Add {a} and {b}.")
        try:
            wrong = float(input() or 0) != a + b
        except ValueError:
            wrong = False
        if wrong:
            raise Exception("Add again.")
        """,
    ),
    "zero_is_a_multiple": Sample(
        "nonsense",
        _PRODUCT
        + dedent("""
        print(f"Give another common multiple of {a} and {b}.")
        n = float(input())
        if n % a or n % b or n == a * b:
            raise Exception("That is not one.")  #score = 0.25
        """),
        solution="from answertree.author import expect\nexpect(a * b, 2 * a * b)",
    ),
    "zero_vector_passes": Sample(
        "nonsense",
        """
        print(f"Give a vector perpendicular to $({a}, {b})$.")
        (x,), (y,) = json.loads(input())[0]  #matrix(2,1)
        if a * x + b * y != 0:
            raise Exception("The dot product is not zero.")
        """,
    ),
    "marks_for_any_attempt": Sample(
        "nonsense",
        """
        print(f"Add {a} and {b}.")
        if float(input()) != a + b:
            raise Exception("Add again.")  #score = 0.5
        """,
    ),
    "one_divides_everything": Sample(
        "fixed-answer",
        """
        print(f"Name a divisor of {a * b}.")
        d = float(input())
        if d < 1 or a * b % d:
            raise Exception("That leaves a remainder.")
        """,
        solution="from answertree.author import expect\nexpect(a)",
    ),
    "always_yes": Sample(
        "fixed-answer",
        """
        print(f"Is {2 * a * b} even?")
        if input() != "yes":  #radio(yes, no)
            raise Exception("Look at its last digit.")
        """,
    ),
    "second_answer_ignored": Sample(
        "unread-answer", _PRODUCT + 'print(f"And what is ${a} + {b}$?")\ntotal = input()'
    ),
    "compared_as_text": Sample(
        "spelling",
        """
        print(f"Add {a} and {b}.")
        if input() != str(a + b):
            raise Exception("Add again.")
        """,
    ),
    "unknown_command": Sample("mathematics", r'print(r"In $\Rr$:")' + _PRODUCT),
    "underscore_in_text": Sample("mathematics", r'print(r"Use $\text{row_1}$.")' + _PRODUCT),
    "brace_left_open": Sample(
        "mathematics",
        r"""
        print(f"Halve {2 * a * b}.")
        if float(input()) != a * b:
            raise Exception(r"Multiply by $\frac{1}{2$.")
        """,
    ),
    "grader_asks_for_more": Sample(
        "different-inputs", _FORM_ONLY.replace("float(input())\n", "", 1), grading=_GRADING
    ),
    "grader_asks_another_kind": Sample(
        "different-inputs", _FORM_ONLY.rstrip() + "  #textarea", grading=_GRADING
    ),
    "grader_draws_in_another_order": Sample(
        "different-question", _FORM_ONLY, grading="b, a = a, b + 1" + _GRADING
    ),
    "two_variants": Sample("few-variants", "a, b = random.choice([(3, 4), (5, 6)])" + _PRODUCT),
}

SOUND = {
    "refusal_by_exit": Sample(
        "",
        """
        if float(input(f"Add {a} and {b}.")) != a + b:
            print("Correct answers are larger than both."); exit()
        """,
    ),
    "plain": Sample("", _PRODUCT),
    "marked_later": Sample("", _FORM_ONLY, grading=_GRADING),
    "whole_numbers_only": Sample("spelling", _PRODUCT.replace("float(", "int(")),
    "not_random": Sample("few-variants", _PRODUCT, start="a, b = 6, 7"),
    "essay_after_a_sum": Sample(
        "unread-answer", _PRODUCT + 'print("How did you work it out?")\ninput()  #textarea'
    ),
    "name_before_a_sum": Sample("unread-answer", 'input("What is your name?")' + _PRODUCT),
    "pledge_after_a_sum": Sample(
        "unread-answer", _PRODUCT + 'print("Did you work alone?")\ninput()  #checkbox'
    ),
    "sometimes_zero": Sample(
        "",
        """
        print(f"What is the remainder of {a * 31 + b} on division by 3?")
        if float(input()) != (a * 31 + b) % 3:
            raise Exception("Divide again.")
        """,
    ),
    "second_part_always_zero": Sample(
        "",
        _PRODUCT
        + dedent("""
        print(f"What is the remainder of that on division by {a}?")
        if float(input()) != 0:
            raise Exception("Divide again.")  #score = 0.5
        """),
    ),
    "sometimes_the_zero_vector": Sample(
        "nonsense",
        """
        print(f"Give the remainders of {a} and {b} on division by 2.")
        if json.loads(input()) != [[[a % 2], [b % 2]]]:  #matrix(2,1)
            raise Exception("Divide again.")
        """,
    ),
    "yes_or_no": Sample(
        "",
        """
        print(f"Tick the box if {a} is larger than {b}.")
        if (input() == "true") != (a > b):  #checkbox
            raise Exception("Compare them again.")
        """,
    ),
    "free_choice_first": Sample(
        "",
        """
        from answertree.author import ask_number, require
        n = ask_number("Choose any number.")
        require(ask_number(f"Add {a * b} to it.") == n + a * b, "Add again.")
        """,
    ),
    "follow_through": Sample(
        "",
        """
        from answertree.author import ask_number, deduct, require
        total = ask_number(f"Add {a} and {b}.")
        if total != a + b:
            deduct(0.5, "That is not the sum, but go on with it.")
        require(ask_number("Add 1 to your sum.") == total + 1, "Add again.")
        """,
    ),
    "retry_loop": Sample(
        "",
        """
        print(f"Multiply {a} by {b}.")
        while float(input()) != a * b:
            print("Try again.")
        """,
    ),
    "binary_digits": Sample(
        "spelling",
        """
        print(f"Write {a * b} in binary.")
        if input() != format(a * b, "b"):
            raise Exception("Halve it again and again.")
        """,
    ),
    "too_hard_to_search": Sample(
        "unsolved",
        """
        import hashlib
        digest = hashlib.sha256(str(a * b * 7919).encode()).hexdigest()
        print(f"Which multiple of {a} has the digest {digest}?")
        if hashlib.sha256(input().encode()).hexdigest() != digest:
            raise Exception("Not that one.")
        """,
    ),
    "string_is_not_raw": Sample("", r'print("Recall $x \times y$.")' + _PRODUCT),
    "mathjax_habits": Sample(
        "",
        r"""print(r"$\mbox{Let} \begin{eqnarray} x &=& y \end{eqnarray}$, in C:\users, for \$5.")"""
        + _PRODUCT,
    ),
}

# No check in these two names its answer, and neither holds one in a variable.
EIGENVALUE = """\
import json, random
from sympy import Matrix, eye, latex, sympify
def draw():
    u, v = random.sample(range(-9, 10), 2)
    P = Matrix([[1, random.randint(1, 3)], [0, 1]]) * Matrix([[1, 0], [random.randint(1, 3), 1]])
    return P * Matrix([[u, 0], [0, v]]) * P.inv()
A = draw()
print(f"Find an eigenvalue of $${latex(A)}.$$")
value = sympify(input())
if (A - value * eye(2)).det():
    raise Exception("That is not an eigenvalue.")
print("Find an eigenvector for it.")
v = Matrix(json.loads(input())[0])  #matrix(2,1)
if v.is_zero_matrix or any(A * v - value * v):
    raise Exception("That is not an eigenvector.")  #score = 0.4
"""
THREE_PARTS = (
    EIGENVALUE
    + """\
print("Find the other eigenvalue.")
other = sympify(input())
if (A - other * eye(2)).det() or not (other - value):
    raise Exception("That is not the other one.")  #score = 0.7
"""
)
