"""The keys of `assignment.toml`, and what each may hold."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime
from typing import Any

from answertree.files import Assignment, Problem, pool_seeds, variant_key
from answertree.messages.catalogue import LANGUAGES
from answertree.teaching.checking.findings import Trouble
from answertree.teaching.source.mistakes import DUE_FORM, Key, Mistake, did_you_mean

Table = dict[str, Any]
Check = Callable[[Key, Any], Any]
Explain = Callable[[str, Mapping[str, Check]], str]  # why a key is not among those known

MAX_SEED = 2**32 - 1  # the most that `numpy.random.seed` takes
MAX_POOL = 1000
MAX_POINTS = 1_000_000
MAX_TIME_LIMIT = 600

# The browser matches the pattern too, and has none of these.
_GLOBAL_FLAGS = re.compile(r"\(\?[aiLmsux]+\)")


def wrong(key: Key, expected: str, value: object) -> Mistake:
    shown = json.dumps(value, ensure_ascii=False, default=str)
    return Mistake(key, f"`{key[-1]}` must be {expected}, not {shown}.")


def _text(key: Key, value: object) -> str:
    if type(value) is int:  # `salt = 2027` can mean only one thing
        return str(value)
    if not isinstance(value, str):
        raise wrong(key, "text in quotes", value)
    return value.strip()


def _name(key: Key, value: object) -> str:
    if name := _text(key, value):
        return name
    raise Mistake(key, f"`{key[-1]}` cannot be empty.")


def _switch(key: Key, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong(key, "true or false, without quotes", value)
    return value


def _number(value: object) -> float:
    """Read a number, even in quotes. Anything else is NaN, which lies in no range."""
    return float(str(value)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(value)) else math.nan


def _points(key: Key, value: object) -> float:
    if not 0 <= _number(value) <= MAX_POINTS:
        raise wrong(key, f"a number from 0 to {MAX_POINTS}", value)
    return _number(value)


def _seconds(key: Key, value: object) -> float:
    if not 0 < _number(value) <= MAX_TIME_LIMIT:
        raise wrong(key, f"a number of seconds, above 0 and at most {MAX_TIME_LIMIT}", value)
    return _number(value)


def _language(key: Key, value: object) -> str:
    language = re.split("[-_]", _text(key, value).lower())[0]
    if language and language not in LANGUAGES:
        raise wrong(key, f"one of {', '.join(LANGUAGES)}", value)
    return language


def _pattern(key: Key, value: object) -> str:
    pattern = _text(key, value)
    try:
        re.compile(pattern)
    except re.error as error:
        raise Mistake(key, f"`{key[-1]}` is not a regular expression: {error}.") from error
    if found := _GLOBAL_FLAGS.match(pattern):
        raise Mistake(key, f"`{key[-1]}` cannot start with `{found[0]}`. Case is always ignored.")
    return pattern


def _due(key: Key, value: object) -> str:
    """Return the deadline in ISO 8601, as exactly as it was given. "" lifts a course's default."""
    text = str(value).strip() if isinstance(value, str | date) else "?"
    try:
        if re.match(r"\d{4}-\d\d-\d\d[Tt ]", text):
            return datetime.fromisoformat(text).isoformat(timespec="seconds")
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        raise wrong(key, DUE_FORM, value) from None


def _address(key: Key, value: object) -> str:
    address = _text(key, value)
    if address and not re.fullmatch(r"(?i:https?://[^\s/]|mailto:)\S+", address):
        raise wrong(key, "an address that starts with https:// or mailto:", value)
    return address


def _packages(key: Key, value: object) -> tuple[str, ...]:
    from packaging.requirements import InvalidRequirement, Requirement  # slow, and seldom needed

    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise wrong(key, 'a list such as ["numpy"]', value)
    for item in value:
        try:
            if not item.endswith(".whl"):
                Requirement(item)
        except InvalidRequirement as error:
            complaint = f"`{item}` in `packages` is neither a package name nor a .whl file."
            raise Mistake(key, complaint) from error
    return tuple(item.strip() for item in value)


def _include(key: Key, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise wrong(key, 'a list such as ["_common.py", "data.csv"]', value)
    return tuple(inner_name(key, item) for item in value)


def inner_name(key: Key, name: str) -> str:
    """Return a file's name as scripts spell it, if that stays within the assignment's folder."""
    plain = name.strip().replace("\\", "/").removeprefix("./").removesuffix("/")
    if re.search("[:\0]", plain) or any(part[:1] in ("", ".") for part in plain.split("/")):
        raise Mistake(key, f"`{key[-1]}` names {name}, which is hidden or outside the folder.")
    return plain


def _waive(key: Key, value: object) -> tuple[str, ...]:
    kinds = [kind.value for kind in Trouble]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise wrong(key, 'a list such as ["fixed-answer"]', value)
    for item in value:
        if item not in kinds:
            advice = did_you_mean(item, kinds) or f" They are {', '.join(kinds)}."
            raise Mistake(key, f"`waive` names {item}, which is no kind of finding.{advice}")
    return tuple(value)


def _seed(key: Key, value: object) -> int:
    if not (_number(value).is_integer() and _number(value) <= MAX_SEED):
        raise wrong(key, f"a seed: a whole number from 0 to {MAX_SEED}", value)
    return int(_number(value))


def _pool(key: Key, value: object) -> int:
    if value is False:  # lifts a course's default
        return 0
    if not (_number(value).is_integer() and 1 <= _number(value) <= MAX_POOL):
        raise wrong(key, f"a whole number of variants from 1 to {MAX_POOL}, or false", value)
    return int(_number(value))


def _replace_seeds(key: Key, value: object) -> dict[int, int]:
    if not isinstance(value, dict) or not all(_number(old).is_integer() for old in value):
        raise wrong(key, "seeds and their replacements, such as { 7 = 51 }", value)
    return {_seed(key, old): _seed((*key, old), new) for old, new in value.items()}


def _variants(key: Key, value: object) -> dict[str, int]:
    if not isinstance(value, dict):
        raise wrong(key, "a table under the heading [variants]", value)
    students: dict[str, str] = {}
    for student, seed in value.items():
        place = (*key, student)
        if student in ASSIGNMENT_KEYS:
            raise Mistake(place, f"`{student}` is under [variants]. {MOVE_UP}")
        if isinstance(seed, dict):
            raise Mistake(place, f"the ID that starts `{student}.` has a dot, so put it in quotes.")
        first = students.setdefault(variant_key("", student), student)
        if first != student:
            raise Mistake(place, f"`{student}` and `{first}` are the same student.")
    return {student: _seed((*key, student), seed) for student, seed in value.items()}


def _problems(key: Key, value: object) -> list[Table]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise Mistake(key, "start each `problem` with a line [[problem]], in double brackets.")
    return [_problem((*key, index), table) for index, table in enumerate(value)]


def _problem(key: Key, table: Table) -> Table:
    settings = checked(table, PROBLEM_KEYS, key, _unknown)
    if settings.get("manual") and not settings.setdefault("marked_later", True):
        raise Mistake((*key, "marked_later"), "a `manual` problem is always `marked_later`.")
    return settings


ASSIGNMENT_KEYS: Mapping[str, Check] = {
    "id": _name,
    "title": _text,
    "description": _text,
    "due": _due,
    "submit_url": _address,
    "language": _language,
    "salt": _text,
    "pool": _pool,
    "replace_seeds": _replace_seeds,
    "id_pattern": _pattern,
    "id_example": _text,
    "coach": _switch,
    "practice": _switch,
    "practice_answers": _switch,
    "time_limit": _seconds,
    "packages": _packages,
    "include": _include,
    "variants": _variants,
    "problem": _problems,
}
PROBLEM_KEYS: Mapping[str, Check] = {
    "script": _name,
    "id": _name,
    "title": _text,
    "points": _points,
    "grading": _name,
    "solution": _name,
    "marked_later": _switch,
    "manual": _switch,
    "guard": _switch,
    "waive": _waive,
}
MOVE_UP = "Move it to the top of the file, above every [heading]."
_OTHER_WORDS = {
    "name": "title",
    "file": "script",
    "path": "script",
    "exercise": "script",
    "marks": "points",
    "score": "points",
    "weight": "points",
    "lang": "language",
    "timeout": "time_limit",
    "seed": "salt",
    "deadline": "due",
    "dependencies": "packages",
}


def checked_settings(table: Table) -> Table:
    settings = checked(table, ASSIGNMENT_KEYS, (), _unknown)
    refuse_unfit_example(settings)
    return settings


def fits_pattern(settings: Table) -> bool:
    pattern, example = settings.get("id_pattern"), settings.get("id_example")
    return not (pattern and example) or bool(re.fullmatch(pattern, example, re.IGNORECASE))


def refuse_unfit_example(settings: Table) -> None:
    if not fits_pattern(settings):
        complaint = f"`id_example` does not match `id_pattern`, {settings['id_pattern']}."
        raise Mistake(("id_example",), complaint)


def doubts_about_due(settings: Table) -> list[str]:
    due = settings.get("due", "")
    if "T" not in due or datetime.fromisoformat(due).tzinfo:
        return []
    return [
        f"`due` has no offset from UTC (as in {due}-05:00), so it reads the same in every zone."
    ]


def doubts_about_pool(settings: Table) -> Iterator[str]:
    pool = pool_seeds(settings.get("pool", 0), settings.get("salt", ""))
    if idle := [str(seed) for seed in settings.get("replace_seeds", ()) if seed not in pool]:
        yield f"`replace_seeds` does nothing for {', '.join(idle)}: the pool has no such seed."


def assemble(settings: Table, default_id: str, problems: tuple[Problem, ...]) -> Assignment:
    given = {"id": default_id, **settings}
    given.pop("problem", None)
    given.pop("include", None)  # the scripts carry their files
    seeds = given.pop("variants", {})
    variants = {variant_key(given["id"], student): seed for student, seed in seeds.items()}
    first = pool_seeds(given.pop("pool", 0), given.get("salt", ""))
    replaced = given.pop("replace_seeds", {})
    pool = tuple(replaced.get(seed, seed) for seed in first)
    return Assignment(problems=problems, variants=variants, pool=pool, **given)


def assignment_table(assignment: Assignment, variants: Mapping[str, int]) -> Table:
    """Return the settings that differ from their defaults, the id and problems aside."""
    default = Assignment(assignment.id, ())
    table = {
        name: getattr(assignment, name)
        for name in ASSIGNMENT_KEYS
        if name not in ("pool", "replace_seeds", "include", "variants", "problem")
        and getattr(assignment, name) != getattr(default, name)
    }
    of_seeds = {
        "pool": len(assignment.pool),
        "replace_seeds": {str(old): new for old, new in assignment.replaced_seeds.items()},
        "variants": dict(variants),
    }
    return table | {name: value for name, value in of_seeds.items() if value}


def problem_table(problem: Problem) -> Table:
    """Return a problem's settings, its id and scripts aside."""
    unusual = {"manual": problem.manual, "waive": list(problem.waived)}
    return {
        "title": problem.title,
        "points": problem.points,
        "marked_later": problem.marked_later,
        "guard": problem.script.guarded,
    } | {key: value for key, value in unusual.items() if value}


def checked(table: Table, known: Mapping[str, Check], place: Key, explain: Explain) -> Table:
    for name in table:
        if name not in known:
            raise Mistake((*place, name), explain(name, known))
    return {name: known[name]((*place, name), value) for name, value in table.items()}


def _unknown(name: str, known: Mapping[str, Check]) -> str:
    if name in ASSIGNMENT_KEYS:
        return f"`{name}` is a setting of the whole assignment. {MOVE_UP}"
    if name in PROBLEM_KEYS:
        return f"`{name}` is a setting of one problem. Move it below a [[problem]] line."
    if name == "assignment":
        return "`assignment` needs no heading. Delete this line."
    return unknown_key(name, known, {})


def unknown_key(name: str, known: Mapping[str, Check], other_words: Mapping[str, str]) -> str:
    suggestion = did_you_mean({**_OTHER_WORDS, **other_words}.get(name.lower(), name), known)
    return f"unknown key `{name}`.{suggestion or ' The keys here are ' + ', '.join(known) + '.'}"
