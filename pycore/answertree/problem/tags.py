"""What counts as an HTML tag in a script's output. Any other `<` is a less-than sign."""

import re


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# A line ends at these by itself, so a newline beside one is only the author's indentation.
BLOCKS = _names(
    """address article aside blockquote br caption center col colgroup dd details div dl dt
    fieldset figcaption figure footer h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre
    script section style summary table tbody td tfoot th thead tr ul html head body"""
)
# These hold neither formulas nor line breaks of ours.
OPAQUE = _names("code math noscript pre script select style svg textarea")
_INLINE = _names(
    """a abbr audio b bdi bdo big button canvas cite del dfn em embed font form i iframe img input
    ins kbd label link mark meta meter object option picture progress q rp rt ruby s samp small
    source span strike strong sub sup time title track tt u var video wbr"""
)
_KNOWN = BLOCKS | OPAQUE | _INLINE

# An attribute needs a value, but for a few, or "a<b and c>d" would be a bold tag.
_FLAG = "allowfullscreen|autoplay|border|checked|controls|disabled|hidden|loop|muted|nowrap|open"
_ATTRIBUTE = rf"""[a-z][\w:.-]*\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|{_FLAG}|reversed|selected"""
_TAG = re.compile(
    rf"<(?P<closing>/?)(?P<name>[a-z][a-z0-9]*+)(?:[\s,;]*+(?:{_ATTRIBUTE}))*+[\s;]*(?P<empty>/?)>",
    re.IGNORECASE,
)


def tag_at(text: str, position: int) -> re.Match[str] | None:
    tag = _TAG.match(text, position)
    return tag if tag and tag["name"].lower() in _KNOWN else None


def end_of_element(text: str, tag: re.Match[str]) -> int | None:
    """Return the position after the tag that closes `tag`, if one does."""
    depth = 1
    same = re.compile(rf"<(/?){tag['name']}(?:\s[^<>]*)?>", re.IGNORECASE)
    for other in same.finditer(text, tag.end()):
        depth += -1 if other[1] else 1
        if depth == 0:
            return other.end()
    return None
