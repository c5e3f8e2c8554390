import html

import pytest

from answertree.problem import formulas
from tests.problem.playing import play


def shown(*lines: str) -> str:
    return play("\n".join(f"print({line!r})" for line in lines)).closing.html


def inline(tex: str) -> str:
    return f'<span data-tex="{tex}"></span>'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a$ and $$b$$", [("a", False), ("b", True)]),
        ("$a$$b$", [("a", False), ("b", False)]),
        (r"\(a\) and \[b\]", [("a", False), ("b", True)]),
        (r"\[a \\[2pt] b\]", [(r"a \\[2pt] b", True)]),
        (r"\begin{align}a\end{align}", [(r"\begin{align}a\end{align}", True)]),
        (r"\begin{m}\begin{m}\end{m}\end{m}", [(r"\begin{m}\begin{m}\end{m}\end{m}", True)]),
        (r"$\text{if $x$}$", [(r"\text{if $x$}", False)]),
        (r"$\$5 \{$", [(r"\$5 \{", False)]),
        ("$a<b$ and $c>d$", [("a<b", False), ("c>d", False)]),
        ("$<p>$", [("<p>", False)]),
        ("$a &lt; b &amp; c &not$", [("a < b & c &not", False)]),
        ("$$\na\n$$", [("a", True)]),
        (r"\$5 or \$6", []),
        ("only $5", []),
        (r"\begin{m} never ends", []),
        ("<td>$5</td><td>$6</td>", []),
        ("<code>$a$</code><pre>$b$</pre><img alt='$c$'><!-- $d$ -->", []),
        ("<b>$a$</b>", [("a", False)]),
    ],
)
def test_formulas_are_found_as_mathjax_finds_them(
    text: str, expected: list[tuple[str, bool]]
) -> None:
    assert formulas(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A pen costs $5 and a notebook costs $7. What do both cost?", []),
        ("Coffee: $3.50\nBagel: $2.25\nTotal?", []),
        ("From $5-$7, or $1,200/$1,500, or US$3 and US$4", []),
        ("钢笔$5，笔记本$7", []),
        ("A shirt costs $20. If you buy $n = 3$ shirts for $60", ["n = 3"]),
        ("It costs $20, so $$t = 20n$$", ["t = 20n"]),
        (r"At $5 for each of \(n\) items, or $4", ["n"]),
        # Each of these starts as a price does.
        (r"$5\%$ of $2x$, $3$4, $2 \times $3", [r"5\%", "2x", "3", r"2 \times"]),
        ("$2 xy $ and $2 ab $cm and $3 sin x$, $1, 2, 3$", ["2 xy", "2 ab", "3 sin x", "1, 2, 3"]),
        (r"$5 \text{ and } $7", [r"5 \text{ and }"]),
    ],
)
def test_prices_stay_prices_and_formulas_formulas(text: str, expected: list[str]) -> None:
    assert [tex for tex, _ in formulas(text)] == expected


def test_code_is_shown_as_it_is() -> None:
    code = "Vec<S> s; Pair<A,B> p; Opt<U> u;\n  foo(&copy, &notes;); // $a$ <time.h>"
    escaped = html.escape(code)
    kept = escaped.replace("&gt;", ">")
    assert shown(f"<pre><code>{code}</code></pre>") == f"<pre><code>{kept}</code></pre>"
    marked = "<code><b>if</b> a &lt; b<br>&#38;</code>"
    assert shown(marked) == marked
    fenced = shown("See", "```html", marked, code, "```", "$x$ and ``` too")
    listing = f"<pre><code>{html.escape(marked)}\n{escaped}</code></pre>"
    assert fenced == f"See{listing}{inline('x')} and ``` too"


def test_a_macro_lasts_for_the_rest_of_its_run_only() -> None:
    rank = r"\DeclareMathOperator{\rank}{rank}"
    code = f"print(r'${rank} \\def\\unused{{1}}$')\ninput()\nraise Exception(r'$\\rank A$')"
    assert play(code, "1").message.html == inline(rf"{rank} \rank A")
    assert shown(r"$\rank A$") == inline(r"\rank A")


def test_a_formula_becomes_a_span() -> None:
    assert shown('$a<"b"$ for \\$5') == inline("a&lt;&quot;b&quot;") + " for $5"
    assert shown("So", "$$x$$", "holds.") == 'So<span data-tex="x" data-display></span>holds.'


def test_each_print_has_its_own_line() -> None:
    assert shown("", "a", "<b>b</b>", "", "", "", "  c<br>", "d") == "a<br><b>b</b><br><br>c<br>d"
    assert shown("$a$", "$b$") == f"{inline('a')}<br>{inline('b')}"


def test_html_over_several_lines_stays_whole() -> None:
    table = [
        "<table border=1>",
        "<tr>",
        "<td>1</td>",
        "</tr>",
        "</table>",
        "<ul>",
        "<li>a",
        "</ul>",
    ]
    assert shown(*table) == "".join(table)
    picture = ['<svg\nwidth="9">', '<path d="M0 0\nL1 1"/>', "<text>$5 $6</text>", "</svg>"]
    assert shown(*picture) == "\n".join(picture)
    assert shown("<pre>a<b", "  c</pre>") == "<pre>a&lt;b\n  c</pre>"


def test_a_less_than_sign_is_not_a_tag() -> None:
    assert shown("x<y, a<b and c>d & &pi;") == "x&lt;y, a&lt;b and c&gt;d &amp; &pi;"


def test_pretty_printing_keeps_its_layout() -> None:
    code = "import sympy\nprint('A =')\nsympy.pprint(sympy.Matrix([[1, 20], [3, 4]]))"
    assert play(code).closing.html == "A =<pre>⎡1  20⎤\n⎢     ⎥\n⎣3  4 ⎦\n</pre>"


def echoed(statement: str, answer: str) -> str:
    result = play(f"a = input()\n{statement}", answer)
    return result.message.html or result.closing.html


@pytest.mark.parametrize(
    ("statement", "answer", "expected"),
    [
        ("print(a)", "x<y", "x&lt;y"),
        ("print(a)", "<b>&lt;", "&lt;b&gt;&amp;lt;"),
        ("print(a, 'or', a)", "$5", "$5 or $5"),
        ("print(f'{a} is not $x$')", "$5", f"$5 is not {inline('x')}"),
        ("print(a)", r"\(x\) \$", r"\(x\) \$"),
        ("print(a.upper())", "<i>é</i>", "&lt;I&gt;É&lt;/I&gt;"),
        ("print(repr(a))", r"\[x\]<b>", r"'\\[x\\]&lt;b&gt;'"),
        ("print(a.replace(' ', ''))", "< b >", "&lt;b&gt;"),
        ("print(a.split(',')[1])", "1,<b>", "&lt;b&gt;"),
        ("print(a[1:])", "1<b>2", "&lt;b&gt;2"),
        ("raise Exception(f'Not {a}.')", "<b>", "Not &lt;b&gt;."),
        ("assert False, 'Not ' + a", "<hr>", "Not &lt;hr&gt;"),
        ("print(f'<img alt=\"{a}\">')", '" src="x', '<img alt="&quot; src=&quot;x">'),
        ("print(a)", "\ufdd0b\ufdd1", "\ufffdb\ufffd"),
    ],
)
def test_an_answer_shows_as_typed(statement: str, answer: str, expected: str) -> None:
    assert echoed(statement, answer) == expected


@pytest.mark.parametrize(
    "statement",
    [
        "print(f'<b>{a}</b>')",
        "print('<b>' + a + '</b>')",
        "print('<b>', a, '</b>', sep='')",
        "print('<b>{}</b>'.format(a))",
        "print('<b>%s</b>' % a)",
        "line = f'<b>{a}</b>'\nprint(line)",
        "def bold(text): return f'<b>{text}</b>'\nprint(bold(a))",
        "raise Exception(f'<b>{a}</b>')",
    ],
)
def test_the_authors_tag_works_though_the_student_typed_the_same(statement: str) -> None:
    assert echoed(statement, "<b>") == "<b>&lt;b&gt;</b>"


def test_the_authors_markup_survives_a_lone_sign() -> None:
    assert echoed("print('$x$', a)", "$") == f"{inline('x')} $"
    assert echoed("print(''.join(['<i>', a, '</i>']))", "<") == "<i>&lt;</i>"


@pytest.mark.parametrize(
    ("answer", "tex"),
    [
        ("$", r"\$"),
        ("1$ <b>x</b> $2", r"1\$ &lt;b&gt;x&lt;/b&gt; \$2"),
        ("50%", r"50\%"),
        ("}{", r"\}\{"),
        ("{1, 2}", r"\{1, 2\}"),
        ("x^{10}", "x^{10}"),
        ("a\\", r"a\text{\textbackslash}"),
    ],
)
def test_an_answer_stays_inside_its_formula(answer: str, tex: str) -> None:
    assert echoed("print(f'${a}$.')", answer) == f"{inline(tex)}."


@pytest.mark.parametrize("answer", ["{2}", "{", "\\", "}"])
def test_a_librarys_tex_is_not_taken_for_the_answer(answer: str) -> None:
    statement = "from sympy import Rational, latex\nprint(f'${latex(Rational(1, 2))}$')"
    assert echoed(statement, answer) == inline(r"\frac{1}{2}")


def test_tex_commands_survive_a_string_that_is_not_raw() -> None:
    assert formulas("$\frac12 \times \beta \neq \tan x\right)$") == [
        (r"\frac12 \times \beta \neq \tan x\right)", False)
    ]
    assert formulas("$$\nu =\n\tan$$") == [("u =\n\tan", True)]


def test_the_search_for_closing_delimiters_is_bounded() -> None:
    assert formulas(r"\( $x$") == [("x", False)]
    assert formulas(r"\(" * 2000 + "$x$") == []
