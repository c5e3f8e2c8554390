"""Judges formulas by the KaTeX that the page will use: the real one if Node is here."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from answertree.host.check.node import NodeFailed, ask_node
from answertree.host.check.survey import Survey
from answertree.host.kit import vendor_folder, web_folder
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.katex import Vocabulary, refusal
from answertree.teaching.checking.tex import stray_command

Source = tuple[str, bool]  # TeX, and whether it is displayed


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary.read(_katex().read_text(encoding="utf-8"), _dialect())


def real_refusals(formulas: Sequence[Source], node: str) -> list[str]:
    request = {
        "katex": str(_katex()),
        "options": _dialect()["options"],
        "macros": _dialect()["macros"],
        "formulas": [(vocabulary().adapt(tex), display) for tex, display in formulas],
    }
    return list(ask_node(node, "render.mjs", request, seconds=120))


def judge_formulas(surveys: Sequence[Survey], node: str | None) -> None:
    shown = [
        (one, variant.seed, formula)
        for one in surveys
        for variant in one.examined
        for formula in variant.formulas
    ]
    sources = list({(f.tex, f.display): None for _, _, f in shown if not f.loose})
    refusals = dict(zip(sources, _refusals(sources, node), strict=True))
    for one, seed, formula in shown:
        if formula.loose:
            why = stray_command(formula.tex, vocabulary().commands)
        else:
            why = refusals[formula.tex, formula.display]
        if why:
            what = "some mathematics" if formula.loose else quote(formula.tex)
            one.findings.append(
                Finding(
                    Trouble.MATHEMATICS,
                    Weight.FAULT,
                    formula.role,
                    seed,
                    formula.answers,
                    f"The page cannot render {what}: {why}.",
                    topic=re.sub(r"-?\d+|“.*”", "", why),
                )
            )


def _refusals(sources: Sequence[Source], node: str | None) -> list[str]:
    if node and sources:
        with suppress(NodeFailed):
            return real_refusals(sources, node)
    return [refusal(tex, display, vocabulary()) for tex, display in sources]


def _katex() -> Path:
    return vendor_folder() / "browser" / "katex.cjs"


@cache
def _dialect() -> Any:
    return json.loads((web_folder() / "shared" / "tex.json").read_text(encoding="utf-8"))
