"""Scripts that print awkward things, and ways to look at what a page made of them."""

LINKS = r"""
from answertree.author import download, hint, picture
print('Read <a href="https://example.org/notes">the notes</a>, <a href="sheet.pdf">the sheet</a>,')
print('or <a href="mailto:t@example.org">write</a>. <a href="javascript:window.ran=1">Not this</a>')
print('<img src="dot.svg" alt="A dot" onerror="window.ran=1"><script>window.ran=1</script>')
print('<img src="https://example.org/far.png" alt="Far"><p style="background: url(/far.png)">.</p>')
picture('<svg width="60" height="30"><rect width="50" height="20" '
        'style="fill:none;stroke:blue"/></svg>', "A box")
print('<ol type="a"><li>first</li><li>second</li></ol>')
print('<div style="background:#f5f5f5">Grey box, <font color="maroon">maroon</font>: $g$</div>')
print('<table><tr><td bgcolor="navy">Navy cell</td></tr></table><font color="navy">Navy ink</font>')
hint("Use $A = bh/2$.")
download("data.csv", "x,y")
print("Choose:")
assert input() == "none", "Not <b>that</b> one."  #radio($\frac{1}{2}$, $5 or $6, none)
"""

PRICES = r"""
print("A pen costs $5 and a book costs $7.")
print(r"A shirt costs $20. If you buy $n = 3$ shirts at $5\%$ off, what do you pay?")
assert input() == "57", "Take $3.00 from $60."
"""

LISTING = r'''
print("<pre><code>Vec<S> s; if (a<b && c>d) foo(&copy, &times);</code></pre>")
print("""```html
<b>&lt;</b>
    $x$
```""")
input()
'''

MATHJAX = r"""
print(r"$\DeclareMathOperator{\rank}{rank} \newcommand{\R}{\mathbb{R}} x \in \R$")
print(r"\begin{align} a &= b \tag{1} \\ c &= d \tag{2} \end{align}")
print(r"$\color{navy}\frac{1}{2}$ and $\cases{1 & if $x > 0$ \cr 0 & otherwise}$")
print(r"$\begin{array}{@{}cc|c@{}} 1 & 2 & 3 \\ \hline \boxed{4} & 5 & 6 \end{array}$")
print(r"\begin{eqnarray} a &=& b \\ c &\le& d \end{eqnarray}")
print(r"$\mathbf{v} \mathcal{L} \mathfrak{g} \mathscr{F} \mathsf{T} \texttt{x} \textit{so}$")
input()
print(r"Find $\rank A$ over $\R$.")
input()
"""

WIDE = r"""
entries = " & ".join(str(1000 + n) for n in range(16))
terms = " + ".join(f"{n}00 x^{{{n}}}" for n in range(2, 20))
print(rf"$$A = \left[\begin{{matrix}}{entries}\end{{matrix}}\right]$$ $${terms}$$ ${terms}$.")
print("<pre>" + "argument_number, " * 9 + "END</pre>")
print("<table><tr>" + "".join(f"<th>Month{n}</th>" for n in range(16)) + "</tr></table>")
input()  #textarea
"""

ARABIC = r"""
entries = " & ".join(str(100 + n) for n in range(12))
print(rf"لتكن $$A = \begin{{bmatrix}}{entries}\end{{bmatrix}}$$ اكتب مثل <code>-3/4</code>.")
print(rf"وكذلك $\begin{{bmatrix}}{entries}\end{{bmatrix}}$ (مثل 3).")
answer = input()
assert answer == "2", f"الإجابة {answer} غير صحيحة."
"""

# For each block of printed content: its elements, less what is random or depends on where the
# page lies, and how each of them looks.
PRINTED = """(selector) => [...document.querySelectorAll(selector)].map((block) => {
  const looks = (element) => {
    const style = getComputedStyle(element);
    const named = ["display", "direction", "fill", "stroke", "listStyleType", "whiteSpace"];
    return named.map((name) => style[name]).join(" ");
  };
  const copy = block.cloneNode(true);
  for (const element of copy.querySelectorAll("*")) {
    element.removeAttribute("tabindex");
    const carried = /^(\\.\\/assets|data:image|data:application)/;
    if (carried.test(element.getAttribute("src"))) element.src = "data:,";
    if (carried.test(element.getAttribute("href"))) {
      for (const name of element.getAttributeNames()) element.removeAttribute(name);
    }
  }
  return [copy.innerHTML.replace(/printed\\w+-/g, ""), [...block.querySelectorAll("*")].map(looks)];
})"""

# Text that lies beyond the edge of its block, where paper would cut it.
CUT = """() => [...document.querySelectorAll("div.printed")].flatMap((block) => {
  const edge = block.getBoundingClientRect();
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const cut = [];
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.parentElement.closest("math, details:not([open])")) continue;
    const range = new Range();
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    if (width && text.data.trim() && (left < edge.left - 3 || right > edge.right + 3)) {
      cut.push(text.data);
    }
  }
  return cut;
})"""

# Whether the first character of an element's text stands to the left of its last.
RUNS_LEFT_TO_RIGHT = """(element) => {
  const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
  const leftOf = (at) => {
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().left;
  };
  return leftOf(0) < leftOf(text.length - 1);
}"""

# Whether both ends of a formula can be scrolled into view.
SCROLLS_END_TO_END = """(formula) => {
  const pieces = formula.querySelectorAll(".katex-base");
  const edge = formula.getBoundingClientRect();
  const startsInView = pieces[0].getBoundingClientRect().left >= edge.left - 1;
  formula.scrollLeft = formula.scrollWidth;
  const endsInView = pieces[pieces.length - 1].getBoundingClientRect().right <= edge.right + 1;
  return formula.scrollLeft > 0 && startsInView && endsInView && edge.right <= innerWidth;
}"""
