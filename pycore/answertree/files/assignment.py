"""An assignment as the teacher holds it, and the part of it that students may see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from answertree.files.seeds import derive_seed, pool_draw, pool_seeds, variant_key
from answertree.problem import Script, sources


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    script: Script  # what the student's page runs
    title: str = ""
    points: float = 1.0
    marked_later: bool = False  # `script` checks only the form, so show no tick and no score
    grading: Script | None = None
    solution: Script | None = None
    manual: bool = False  # a person gives the marks; such a problem is `marked_later` too
    waived: tuple[str, ...] = ()  # kinds of finding that `check` does not count
    released: bool = False  # its solution is, so its blanks show their right answers

    def __post_init__(self) -> None:
        if self.script.marked_later != self.marked_later:
            object.__setattr__(self, "script", replace(self.script, marked_later=self.marked_later))


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    problems: tuple[Problem, ...]
    title: str = ""
    salt: str = ""
    variants: Mapping[str, int] = field(default_factory=dict)  # `variant_key(...)` to a seed
    pool: tuple[int, ...] = ()  # the seeds that IDs share; with none, each ID has its own
    id_pattern: str = ""  # a regular expression that a whole student ID must match
    id_example: str = ""
    language: str = ""  # empty follows the browser
    coach: bool = True
    time_limit: float = 10.0  # seconds for one run
    packages: tuple[str, ...] = ()
    description: str = ""
    due: str = ""  # ISO 8601: a date, or a date and time, with or without an offset
    submit_url: str = ""
    practice: bool = True  # a student may try other variants, for no marks
    practice_answers: bool = False  # and see those variants' right answers
    practising: int = 0  # on a practice page, which variant it shows

    @property
    def seeds(self) -> tuple[int, ...]:
        """With a pool, every seed that an ID can get."""
        return tuple(dict.fromkeys((*self.pool, *sorted(self.variants.values()))))

    @property
    def replaced_seeds(self) -> dict[int, int]:
        """What stands in the pool in place of each seed that was taken out."""
        pairs = zip(pool_seeds(len(self.pool), self.salt), self.pool, strict=True)
        return {first: present for first, present in pairs if first != present}

    def seed_for(self, student: str) -> int:
        if not self.practising:
            return self._graded_seed(student)
        own = self._graded_seed(student)
        # The pool's variants are all someone's to be graded on, so their answers are never shown.
        if not self.practice_answers and (others := [seed for seed in self.pool if seed != own]):
            return others[(pool_draw(self.id, self.salt, student) + self.practising) % len(others)]
        return derive_seed(student, f"{self.salt}\npractice {self.practising}")

    def _graded_seed(self, student: str) -> int:
        if (variant := self.variants.get(variant_key(self.id, student))) is not None:
            return variant
        if self.pool:
            return self.pool[pool_draw(self.id, self.salt, student) % len(self.pool)]
        return derive_seed(student, self.salt)


def for_students(assignment: Assignment, *, solutions: bool = False) -> Assignment:
    """Drop the grading scripts and solutions or, once released, put them in the page's hands."""

    def published(problem: Problem) -> Problem:
        if not solutions:
            return replace(problem, grading=None, solution=None)
        problem = replace(problem, released=True)
        if problem.grading is None or problem.manual:
            return replace(problem, grading=None)
        return replace(problem, script=problem.grading, grading=None, marked_later=False)

    return replace(assignment, problems=tuple(map(published, assignment.problems)))


def to_manifest(assignment: Assignment, *, solutions: bool = False) -> dict[str, Any]:
    """Return the JSON that a site carries. It is the only way for a script to get there."""
    public = for_students(assignment, solutions=solutions)
    has_others = public.practice_answers or len(set(public.pool)) != 1
    return {
        "id": public.id,
        "title": public.title,
        "salt": public.salt,
        "variants": dict(public.variants),
        "pool": list(public.pool),
        "idPattern": public.id_pattern,
        "idExample": public.id_example,
        "language": public.language,
        "coach": public.coach,
        "timeLimit": public.time_limit,
        "description": public.description,
        "due": public.due,
        "submitUrl": public.submit_url,
        "practice": public.practice,
        "practiceAnswers": public.practice_answers,
        # Once each, however many scripts use them.
        "files": {
            name: text
            for problem in public.problems
            for script in filter(None, (problem.script, problem.solution))
            for name, text in script.files
        },
        "problems": [
            {
                "id": problem.id,
                "title": problem.title,
                "points": problem.points,
                "markedLater": problem.marked_later,
                "manual": problem.manual,
                "practice": public.practice and has_others and _is_worth_practising(problem),
                "released": problem.released,
                "name": problem.script.name,
                "code": problem.script.code,
                "guarded": problem.script.guarded,
                "solution": problem.solution.code if problem.solution else None,
                "files": _names(problem.script),
                "solutionFiles": _names(problem.solution),
            }
            for problem in public.problems
        ],
    }


def _is_worth_practising(problem: Problem) -> bool:
    """It must give verdicts, and draw on one of the generators, which all have `rand` in a name."""
    return not problem.marked_later and any("rand" in code for _, code in sources(problem.script))


def _names(script: Script | None) -> list[str]:
    return [name for name, _ in script.files] if script else []


def from_manifest(manifest: Mapping[str, Any]) -> Assignment:
    return Assignment(
        id=manifest["id"],
        title=manifest["title"],
        salt=manifest["salt"],
        variants=manifest["variants"],
        pool=tuple(manifest.get("pool", ())),
        id_pattern=manifest["idPattern"],
        id_example=manifest["idExample"],
        language=manifest["language"],
        coach=manifest["coach"],
        time_limit=manifest["timeLimit"],
        description=manifest["description"],
        due=manifest["due"],
        submit_url=manifest["submitUrl"],
        practice=manifest["practice"],
        practice_answers=manifest["practiceAnswers"],
        practising=manifest.get("practising", 0),
        problems=tuple(
            _problem_from_manifest(entry, manifest.get("files", {}))
            for entry in manifest["problems"]
        ),
    )


def _problem_from_manifest(entry: Mapping[str, Any], texts: Mapping[str, str]) -> Problem:
    def script(code: str, name: str, key: str) -> Script:
        files = tuple((file, texts[file]) for file in entry.get(key, ()))
        return Script(code, name, entry["guarded"], files)

    solution = entry["solution"]
    return Problem(
        id=entry["id"],
        script=script(entry["code"], entry["name"], "files"),
        title=entry["title"],
        points=entry["points"],
        marked_later=entry["markedLater"],
        manual=entry["manual"],
        released=entry["released"],
        solution=None if solution is None else script(solution, "solution.py", "solutionFiles"),
    )
