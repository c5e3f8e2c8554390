"""Tells the teacher what a rebuild does to work that students have begun on the site before it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from answertree.files import Assignment, variant_key
from answertree.teaching.source import Source

Manifest = Mapping[str, Any]  # as any release may have written it

_SITE_DATA = re.compile(rb'id="answertree-site"[^>]*>(.*?)</script>')
_NO_LONGER_FITS = "Work begun on the old variant will no longer fit."


def changes(earlier_pages: Iterable[bytes], sources: Sequence[Source]) -> list[str]:
    return changes_since(_manifests(earlier_pages), sources)


def changes_since(manifests: Iterable[Manifest], sources: Sequence[Source]) -> list[str]:
    before = {manifest["id"]: manifest for manifest in manifests}
    now = {source.assignment.id: source for source in sources}
    new = [source.assignment for name, source in now.items() if name not in before]
    warnings: list[str] = []
    for name, manifest in before.items():
        if name in now:
            found = (*_seeds(manifest, now[name]), *_problems(manifest, now[name].assignment))
            warnings += (f"{name}: {warning}" for warning in found)
        else:
            warnings.append(_gone(manifest, new))
    return warnings


def _manifests(pages: Iterable[bytes]) -> Iterator[Manifest]:
    for page in pages:
        try:
            manifest = json.loads(_SITE_DATA.findall(page)[0])["assignment"]
            if manifest["problems"]:  # a front page has none
                yield manifest
        except (ValueError, LookupError, TypeError):
            continue  # cut short or edited: there is nothing to compare with


def _gone(manifest: Manifest, new: Iterable[Assignment]) -> str:
    name, codes = manifest["id"], {problem["code"] for problem in manifest["problems"]}
    for assignment in new:
        if any(problem.script.code in codes for problem in assignment.problems):
            return (
                f"{name} is now {assignment.id}, so students who have begun will find it empty. "
                f'To keep their work, set id = "{name}" in its assignment.toml.'
            )
    return f"{name} was on this site, and no longer is."


def _seeds(manifest: Manifest, source: Source) -> Iterator[str]:
    assignment, earlier = source.assignment, manifest["variants"]
    if manifest["salt"] != assignment.salt:
        was = f'was "{manifest["salt"]}"' if manifest["salt"] else "is new"
        yield f"`salt` {was}, so every student gets another seed. {_NO_LONGER_FITS}"
    else:
        yield from _pool(manifest.get("pool", []), assignment.pool)
    keys = {student: variant_key(assignment.id, student) for student in source.variants}
    for student, key in keys.items():
        if earlier.get(key) != assignment.variants[key]:
            yield f"[variants] gives {student} another seed. {_NO_LONGER_FITS}"
    if count := len(earlier.keys() - set(keys.values())):
        yield f"{count} left [variants], and so will get another seed. {_NO_LONGER_FITS}"
    if assignment.id_pattern not in ("", manifest["idPattern"]):
        yield "`id_pattern` has changed, so an ID that a student began under may now be refused."


def _pool(earlier: Sequence[int], present: Sequence[int]) -> Iterator[str]:
    if len(earlier) != len(present):
        was = f"was {len(earlier)}" if earlier else "is new"
        yield f"`pool` {was}, so most students get another seed. {_NO_LONGER_FITS}"
    elif moved := [str(old) for old, new in zip(earlier, present, strict=True) if old != new]:
        whom = f"whoever had seed {' or '.join(moved)}"
        yield f"`replace_seeds` gives another seed to {whom}. {_NO_LONGER_FITS}"


def _problems(manifest: Manifest, assignment: Assignment) -> Iterator[str]:
    earlier = {problem["id"]: problem for problem in manifest["problems"]}
    kept = {problem.id for problem in assignment.problems}
    new = {p.script.code: p.id for p in assignment.problems if p.id not in earlier}
    for name in (name for name in earlier if name not in kept):
        advice = f'To keep their answers, give it id = "{name}".'
        if renamed := new.get(earlier[name]["code"]):
            yield f"problem {name} is now {renamed}, so students will find it empty. {advice}"
        else:
            unless = f" Was it renamed? {advice}" if new else ""
            yield f"problem {name} is gone, and answers to it will not be graded.{unless}"
