"""What a feedback page carries. What its renderer then draws is tested in a browser."""

import re

import pytest

from answertree.teaching.reports.markup import Renderer, formula, script_html, typed
from answertree.teaching.site.kit import Kit

FONTS = ("Main-Regular", "Main-Bold", "Fraktur-Regular")
FILES = {
    "web/printed.css": ".printed{}",
    "web/feedback.js": "draw()",
    "browser/katex.cjs": "katex()",
    "licences/katex.txt": "MIT",
    "browser/katex.css": "".join(f"@font-face{{src:url(fonts/KaTeX_{f}.woff2)}}" for f in FONTS),
    **{f"browser/fonts/KaTeX_{font}.woff2": font for font in FONTS},
}


def page(content, pictures=None):
    kit = Kit({name: text.encode() for name, text in FILES.items()}, None)
    return Renderer(kit).finish(f"<head></head><body>{content}</body>", pictures or {}, "en")


@pytest.mark.parametrize("show", [script_html, formula, typed])
@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        '"><img src=x onerror=alert(1)> $x$',
        "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
        '<span data-tex="&lt;b&gt;"></span><img alt="&lt;b&gt;">',
        "</div></body><![CDATA[<b>]]><!-- <b>",
    ],
)
def test_no_markup_reaches_the_page_but_through_the_renderer(show, source):
    assert re.fullmatch(r"<div [^<>]*>([^<>]|<br>)*</div>", show(source))


def test_a_viewer_without_scripts_gets_the_text():
    shown = script_html('<p>Find <span data-tex="x &lt; 1"></span></p><img alt="A plot"><style>a{}')
    assert shown.endswith(">Find $x &lt; 1$[A plot]</div>")


def test_a_page_carries_only_what_its_content_needs():
    plain = page(script_html("1 &lt; 2<br>So?") + typed("<b>"))
    assert "<script" not in plain and "script-src 'none'" in plain
    marked_up = page(script_html("<b>So?</b>"))
    assert "draw()" in marked_up and "katex()" not in marked_up
    fonts = [page(formula(tex)).count("data:font/woff2") for tex in ("x", r"\mathbf x \mathfrak g")]
    assert fonts == [1, 3]


@pytest.mark.parametrize("address", ["./a plot.png", "a%20plot.png"])
def test_a_picture_is_carried_only_by_a_page_that_shows_it(tmp_path, address):
    pictures = {name: tmp_path / name for name in ("a plot.png", "answer.png")}
    for path in pictures.values():
        path.write_bytes(b"PNG")
    carried = page(script_html(f'<img src="{address}">'), pictures)
    assert '"files":{"a plot.png":"data:image/png;base64,UE5H"}' in carried
    mentions = typed('$x$ src="answer.png"') + script_html('<img src="my answer.png"> answer.png')
    assert '"files":{}' in page(mentions, pictures)
