"""A course's front page, and where each assignment lies beside it.

The site is flat, so every page finds the one `assets/` and the one service worker as a lone
assignment's page does.
"""

import hashlib
import json
import re
from typing import Any

from answertree.files import to_manifest
from answertree.messages.catalogue import LANGUAGES, catalogue
from answertree.teaching.site.inline import policy
from answertree.teaching.site.kit import Kit
from answertree.teaching.site.page import Form, Links, Page, render_page
from answertree.teaching.source import Course, Source
from answertree.teaching.writing import DEVICE_NAMES

# Hosts and Windows give these names a meaning of their own.
_TAKEN = re.compile(rf"index|default|assets|\d\d\d|{DEVICE_NAMES}")
_AREAS = ("course.", "page.")


def page_name(assignment_id: str) -> str:
    """Name an assignment's page by its id alone, so that bookmarks outlive a change of order.

    >>> page_name("Week-1"), page_name("Übung 1"), page_name("index")
    ('week-1.html', 'bung-1-b81c81.html', 'index-1bc04b.html')
    """
    name = assignment_id.lower()
    plain = re.sub(r"[^a-z0-9_]+", "-", name)[:50].strip("-")
    if plain != name or _TAKEN.fullmatch(name):
        plain = f"{plain}-{_digest(name)[:6]}".lstrip("-")
    return f"{plain}.html"


def membership(course: Course, source: Source, *, solutions: bool) -> dict[str, str]:
    """Return a `Membership` of web/runtime/types.d.ts."""
    return {"id": course.id, "title": _title(course), "edition": _edition(source, solutions)}


def make_front_page(course: Course, kit: Kit, form: Form, *, solutions: bool) -> Page:
    links = Links(inline=False)
    examples = {source.assignment.id_example for source in course.sources}
    example = examples.pop() if len(examples) == 1 else ""
    site = {
        "course": {"id": course.id, "title": _title(course), "description": course.description},
        "listings": [_listing(course, one, solutions or one.released) for one in course.sources],
        # What the page's modules for language and identity ask of an assignment.
        "assignment": {"id": course.id, "language": course.language, "idExample": example},
        "messages": {
            language: {k: text for k, text in catalogue(language).items() if k.startswith(_AREAS)}
            for language in LANGUAGES
        },
        "preview": form is Form.PREVIEW,
    }
    return render_page(
        kit,
        form,
        links,
        site,
        title=_title(course),
        language=course.language,
        policy=policy([], "'self'"),
        styles=kit.text("web/front.css"),
        page=links.to("front.js", kit.text("web/front.js")),
        body=kit.text("web/front.html"),
    )


def _listing(course: Course, source: Source, solutions: bool) -> dict[str, Any]:
    assignment = source.assignment
    return {
        "id": assignment.id,
        "title": assignment.title or assignment.id,
        "description": ""
        if assignment.description == course.description
        else assignment.description,
        "due": assignment.due,
        "url": page_name(assignment.id),
        "problems": len(assignment.problems),
        "solutions": solutions and any(problem.solution for problem in assignment.problems),
        "edition": _edition(source, solutions),
    }


def _edition(source: Source, solutions: bool) -> str:
    """Change when a score might, so that the front page never shows one from other scripts."""
    manifest = to_manifest(source.assignment, solutions=solutions)
    unscored = {"title", "description", "due", "submitUrl", "language", "coach", "solution"}
    tables = [{**manifest, "problems": None}, *manifest["problems"]]
    scored = [{key: table[key] for key in table.keys() - unscored} for table in tables]
    return _digest(json.dumps(scored, sort_keys=True))[:12]


def _title(course: Course) -> str:
    return course.title or course.id


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
