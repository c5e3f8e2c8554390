"""Turns an assignment back into a folder's files."""

import json
from collections.abc import Iterator

from answertree.files import Problem
from answertree.teaching.source.including import all_scripts, files_of
from answertree.teaching.source.model import Source
from answertree.teaching.source.problem_set import file_stem
from answertree.teaching.source.settings import Table, assignment_table, problem_table
from answertree.teaching.source.settings_file import SETTINGS_FILE
from answertree.teaching.source.text import read_bytes


def folder_contents(source: Source) -> dict[str, bytes]:
    assignment = source.assignment
    settings = {"id": assignment.id, **assignment_table(assignment, {})}
    texts = files_of(all_scripts(assignment.problems))
    if texts:
        settings["include"] = list(texts)
    sections = [_section("", settings)]
    if source.variants:
        quoted = {toml_value(student): seed for student, seed in source.variants.items()}
        sections.append(_section("[variants]\n", quoted))
    stems = _stems(assignment.problems, [name.removesuffix(".py") for name in texts])
    for problem, stem in zip(assignment.problems, stems, strict=True):
        table: Table = {}
        for key, suffix, script in (
            ("script", "_Exercise" if problem.marked_later else "", problem.script),
            ("grading", "_Grading", problem.grading),
            ("solution", "_Solution", problem.solution),
        ):
            if script:
                table[key] = f"{stem}{suffix}.py"
                texts[table[key]] = script.code
        table |= {"id": problem.id, **problem_table(problem)}
        sections.append(_section("[[problem]]\n", table))
    texts[SETTINGS_FILE] = "\n".join(sections)
    pictures = {name: read_bytes(path) for name, path in source.released_pictures.items()}
    return {name: text.encode(errors="replace") for name, text in texts.items()} | pictures


def toml_value(value: object) -> str:
    """JSON spells text, numbers, switches and lists as TOML does, but for one control code."""
    if isinstance(value, dict):  # of seeds, which need no quotes
        return f"{{ {', '.join(f'{key} = {toml_value(each)}' for key, each in value.items())} }}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _section(heading: str, table: Table) -> str:
    return heading + "".join(f"{key} = {toml_value(value)}\n" for key, value in table.items())


def _stems(problems: tuple[Problem, ...], reserved: list[str]) -> Iterator[str]:
    """Give each problem a name of its own, even where file names ignore case."""
    taken = {name.casefold() for name in reserved}
    for number, problem in enumerate(problems, start=1):
        stem = file_stem(problem.id)
        while stem.casefold() in taken:
            stem += f"-{number}"
        taken.add(stem.casefold())
        yield stem
