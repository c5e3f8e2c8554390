"""Tells a student's wrong answer from an author's bug, and finds the score."""

import ast
import opcode
from types import ModuleType, TracebackType

from answertree.fields.numerals import doubtful_comma
from answertree.messages import Message, Refusal, say
from answertree.problem.console import leave
from answertree.problem.program import FILENAME
from answertree.problem.results import Run, Script, Status
from answertree.problem.running import Running, Stop

_RAISE = opcode.opmap["RAISE_VARARGS"]  # `raise`, and a failed `assert`
_HELPERS = "answertree.author"  # by name, since that package is built on this one
_FRAMES_SHOWN = 20
_DETAIL_SHOWN = 2_000


def ended(running: Running) -> Run:
    if halt := running.settle_part():
        return running.halted(halt)
    score = running.final_score
    return running.result(Status.CORRECT if score == 1 else Status.WRONG, score)


def not_python(script: Script, error: SyntaxError) -> Run:
    line = error.lineno or 0
    included = error.filename if error.filename in dict(script.files) else ""
    place = [_place(included or script.name, line, "", error.text or "")] if line else []
    line = 0 if included else line
    traceback = "\n".join([*place, f"{type(error).__name__}: {error.msg}"])
    return Run(Status.ERROR, 0.0, notice=say("problem.broken"), line=line, traceback=traceback)


def is_scripts(error: BaseException) -> bool:
    """Whether `error` is the script's doing, and not the host interrupting it."""
    return isinstance(error, Exception | SystemExit) or _is_deliberate(error, _steps(error))


def failed(running: Running, name: str, error: BaseException) -> Run:
    steps = _steps(error)
    own = [step for step in steps if _in_script(step)]
    lines = [step.tb_lineno or 0 for step in own] or [0]
    deliberate = _is_deliberate(error, steps)
    leaving = isinstance(error, SystemExit) and error.code in (None, 0)
    halt = running.settle_part(failing=not leaving)
    # Past a group that must be right, the script may rely on its values.
    if halt and (leaving or not (deliberate or _is_authors_bug(error, steps))):
        return running.halted(halt)
    # Only the top-level line counts, so that older graders give the same marks.
    stated = running.program.comments.scores.get(lines[0])
    score = running.awarded if stated is None else _less_blanks(running, stated)
    text = _text(error)
    if isinstance(error, SystemExit):
        deliberate = _in_script(steps[-1])
        if deliberate and leaving:
            if not running.prompts or (len(own) == 1 and _ends_script(running, lines[0])):
                return ended(running)
            if 1 in (score, stated):
                return running.result(Status.CORRECT if score == 1 else Status.WRONG, score)
        text = error.code if isinstance(error.code, str) else ""

    status, message, notice = Status.WRONG, None, None
    if not running.prompts or (not deliberate and _is_authors_bug(error, steps)):
        status, notice = Status.ERROR, say("problem.broken")
    elif number := running.cut_numbers.get(len(running.given)):
        # Only now, since a script that asks for a pair may well accept `2,5`.
        notice = doubtful_comma(number).message
    elif isinstance(error, Refusal):
        notice = error.message
    elif isinstance(cause := error.__context__, Refusal) and str(cause.message) in text:
        notice = cause.message  # the script quoted our refusal, which is data and not yet words
    elif not deliberate:
        notice = _plain_sentence(error, text, running.given)
    elif text.strip():
        message = running.render(text, lines[-1])
    else:
        notice = say("problem.wrong")
    traceback = _traceback(running, name, own, f"{type(error).__name__}: {text[:_DETAIL_SHOWN]}")
    return running.result(
        status, score, message=message, notice=notice, line=lines[0], traceback=traceback
    )


def _less_blanks(running: Running, stated: float) -> float:
    """A comment cannot know which blanks were wrong, and must not give their marks back."""
    lost = running.lost_in_blanks()
    return max(0.0, round(stated - lost, 12)) if lost else stated


def _steps(error: BaseException) -> list[TracebackType]:
    steps = []
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code is not leave.__code__:
            steps.append(step)
        step = step.tb_next
    return steps


def _in_script(step: TracebackType) -> bool:
    return step.tb_frame.f_code.co_filename == FILENAME


def _is_deliberate(error: BaseException, steps: list[TracebackType]) -> bool:
    last = steps[-1]
    if _in_script(last):
        return last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
    # The authors' helpers refuse an answer as a script does.
    module = str(last.tb_frame.f_globals.get("__name__"))
    return module.startswith(_HELPERS) and type(error) in (Exception, AssertionError)


def _is_authors_bug(error: BaseException, steps: list[TracebackType]) -> bool:
    """Whether no answer could have caused this, unless the script has a fault."""
    if type(error).__module__.startswith(_HELPERS):
        return True  # their own kinds of error are for a mistake in a call
    if isinstance(error, AttributeError):
        return isinstance(error.obj, ModuleType) and _in_script(steps[-1])
    if isinstance(error, NameError):
        return _in_script(steps[-1])  # and not in a student's expression
    return isinstance(error, ImportError | FileNotFoundError)


def _ends_script(running: Running, line: int) -> bool:
    """Whether `line` is the script's last statement, as `sys.exit(main())` usually is."""
    last = running.program.tree.body[-1]
    while isinstance(last, ast.If) and "__name__" in ast.unparse(last.test):
        last = last.body[-1]
    return isinstance(last, ast.Expr | ast.Raise) and line >= last.lineno


def _plain_sentence(error: BaseException, text: str, given: list[str]) -> Message:
    """Python's own wording is never shown: it is jargon, and differs between versions."""
    if given and not given[-1].strip():
        return say("problem.blank")
    if text.startswith("invalid literal for int()"):
        return say("problem.needs_integer")
    if text.startswith(("could not convert string to float", "Invalid literal for Fraction")):
        return say("problem.needs_number")
    if isinstance(error, ZeroDivisionError):
        return say("problem.divides_by_zero")
    if isinstance(error, OverflowError | MemoryError | RecursionError):
        return say("problem.too_large")
    kinds = {kind.__name__ for kind in type(error).__mro__}  # by name: sympy may not be loaded
    if "ShapeError" in kinds:
        return say("problem.wrong_shape")
    if kinds & {"SyntaxError", "TokenError", "SympifyError"}:
        return say("problem.needs_expression")
    return say("problem.unusable")


def _text(error: BaseException) -> str:
    if isinstance(error, KeyError) and len(error.args) == 1 and isinstance(error.args[0], str):
        return error.args[0]  # `str` would put it in quotes
    try:
        return str(error)
    except (Exception, Stop):  # the script's own `__str__`, or an integer too long to print
        return ""


def _traceback(running: Running, name: str, steps: list[TracebackType], summary: str) -> str:
    places = [
        _place(file or name, line, step.tb_frame.f_code.co_name, running.program.line(number))
        for step in steps
        # Comprehensions have frames of their own only before Python 3.12.
        if (number := step.tb_lineno) and not step.tb_frame.f_code.co_name.endswith("comp>")
        for file, line in [running.program.place(number)]
    ]
    if len(places) > _FRAMES_SHOWN:
        places[_FRAMES_SHOWN // 2 : -_FRAMES_SHOWN // 2] = ["  ..."]
    return "\n".join(["Traceback (most recent call last):", *places, summary.removesuffix(": ")])


def _place(name: str, line: int, function: str, source: str) -> str:
    where = f", in {function}" if function else ""
    return f'  File "{name}", line {line}{where}\n    {source.strip()}'.rstrip()
