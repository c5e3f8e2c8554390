"""Keys and clicks in a problem, turned into the core's events."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.group_keys import fill_blank, on_blank_key
from ui.words import in_words, say

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.worksheet.protocol import PartView
    from ui import Json
    from ui.exercise import Exercise
    from ui.session import Session

_ARROWS = {"ArrowUp": -1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowRight": 1}


class Answering:
    def __init__(self, session: "Session") -> None:
        self.session = session
        self._awaited: tuple[Exercise, int, bool] | None = None  # part, and whether by a switch
        self.actions: dict[str, Callable[[Json], None]] = {
            "check": lambda click: self._commit(click, explicit=True),
            "step": lambda click: self._step(click, int(click["by"])),
            "choose": lambda click: self._choose(click, {"value": click["value"]}),
            "take-suggestion": self._take_suggestion,
            "transpose": lambda click: self._emit(click, "transpose", {}),
            "insert": _insert,
            "fill-blank": lambda click: fill_blank(self._exercise(click), click, self.on_input),
            "discard-text": self._discard,
            "keep-ahead": self._keep_ahead,
            "discard-ahead": lambda click: self._keep_ahead(click | {"text": ""}),
            "restore": self._restore,
            "reset": lambda click: self._change_problem(click["problem"], {"type": "reset"}),
            "retry": lambda click: self._change_problem(click["problem"], {"type": "retry"}),
        }

    def on_input(self, message: "Json") -> None:
        self._emit(message, "draft", {"text": message["text"]})
        # An item that was moved is not where it belongs until the page draws it there.
        self._exercise(message).needs_painting |= "redraws" in message

    def on_leave(self, message: "Json") -> None:
        part = self._part(message)
        if part and part["draft"] and not part["slip"]:
            self._commit(message, explicit=False)

    def on_key(self, message: "Json") -> bool:
        """Act on a key, and say whether that was all it should do."""
        key, part = message["key"], self._part(message)
        if part is None or message["shift"]:
            return False
        if "by" in message:
            sideways = key in ("ArrowLeft", "ArrowRight")
            if sideways:
                self._step(message, _ARROWS[key] * (-1 if message["rightToLeft"] else 1))
            return sideways
        if group := part["group"]:
            taken = on_blank_key(self._exercise(message), part, group, message, self.on_input)
            if taken is not None:
                return taken
        if key == "Enter":
            commits = part["kind"] != "textarea" or bool(message["control"])
            if commits:
                self._commit(message, explicit=True)
            return commits
        if message["field"] != "text" or message["control"]:
            return False
        return self._on_arrow(message, part) if key in _ARROWS else self._on_offer(message, part)

    def announce_outcome(self) -> None:
        """Tell a screen reader what came of the last action. Verdicts announce themselves."""
        if self._awaited is None or self._awaited[0].is_busy():
            return
        (exercise, index, switched), self._awaited = self._awaited, None
        parts = exercise.parts()[max(index, 0) :]
        if not parts or parts[0]["slip"]:
            return
        sentences = []
        if switched and parts[0]["answered"]:
            sentences.append(_switch_sentence(parts))
        if len(parts) > 1 and not parts[-1]["answered"]:
            sentences.append(say("next_question", number=len(exercise.parts())))
            if suggestion := exercise.suggestion(parts[-1]):
                sentences.append(say("suggestion", value=in_words(suggestion["label"])))
        if sentences:
            browser.announce(" ".join(sentences))

    def _on_arrow(self, message: "Json", part: "PartView") -> bool:
        key, exercise = message["key"], self._exercise(message)
        one_line = part["kind"] != "textarea" and not message["severalLines"]
        if key in ("ArrowUp", "ArrowDown") and one_line and part["can_step"]:
            self._step(message, _ARROWS[key])
            return True
        if message["text"] or not part["suggestions"]:
            return False
        shown, count = exercise.suggestion_position(part), len(part["suggestions"])
        position = 0 if shown < 0 else (shown + _ARROWS[key]) % count
        exercise.show_suggestion(part, position)
        self.session.look_ahead_soon()
        browser.announce(say("suggestion", value=part["suggestions"][position]["label"]))
        return True

    def _on_offer(self, message: "Json", part: "PartView") -> bool:
        exercise = self._exercise(message)
        if message["text"] or exercise.suggestion(part) is None:
            return False
        if message["key"] == "Tab":
            self._take_suggestion(message)
        else:
            exercise.show_suggestion(part, -1)
            browser.announce(say("suggestion_dismissed"))
        return True

    def _take_suggestion(self, message: "Json") -> None:
        exercise, part = self._exercise(message), self._part(message)
        suggestion = exercise.suggestion(part) if part else None
        if suggestion:
            # With its text in the field at once, a second Tab moves on however soon it comes.
            self._choose(message, {"value": suggestion["value"], "text": suggestion["text"]})
            browser.fill(exercise.field_id(len(message["place"]["above"])), suggestion["text"])

    def _keep_ahead(self, message: "Json") -> None:
        event = {"type": "ahead", "depth": int(message["depth"]), "text": message["text"]}
        self.session.emit(event | {"problem": message["problem"]})
        self._exercise(message).needs_painting = True

    def _discard(self, click: "Json") -> None:
        part = self._part(click)
        answer = part["answer"] if part else None
        self._emit(click, "draft", {"text": answer["text"] if answer else ""})
        self._exercise(click).needs_painting = True

    def _commit(self, message: "Json", *, explicit: bool) -> None:
        self._change_answer(message, "commit", {"text": message["text"], "explicit": explicit})

    def _step(self, message: "Json", by: int) -> None:
        self._change_answer(message, "step", {"by": by})

    def _choose(self, message: "Json", choice: "Json") -> None:
        self._change_answer(message, "choose", choice)

    def _restore(self, click: "Json") -> None:
        answers = json.loads(click["answers"])
        self._change_problem(click["of"], {"type": "restore", "answers": answers})

    def _change_answer(self, message: "Json", kind: str, details: "Json") -> None:
        exercise, index = self._exercise(message), len(message["place"]["above"])
        self._emit(message, kind, details)
        browser.lock(exercise.element, index)
        browser.askToPersist()
        self._awaited = (exercise, index, kind != "commit")

    def _change_problem(self, problem: str, event: "Json") -> None:
        exercise = self.session.by_id[problem]
        self.session.emit(event | {"problem": problem})
        browser.lock(exercise.element, -1)
        exercise.needs_painting = True
        self._awaited = (exercise, -1, event["type"] == "restore")

    def _emit(self, message: "Json", kind: str, details: "Json") -> None:
        # A prompt reply will paint soon enough, unless an older paint is waiting to land first.
        if message.get("paintHeld") or not self.session.is_prompt():
            self._exercise(message).needs_painting = True
        if self._exercise(message).is_recalled and (part := self._part(message)):
            details = details | {"over": part["text"]}
        self.session.emit(
            details | {"type": kind, "problem": message["problem"], "place": message["place"]}
        )

    def _exercise(self, message: "Json") -> "Exercise":
        return self.session.by_id[message["problem"]]

    def _part(self, message: "Json") -> "PartView | None":
        return self._exercise(message).part(len(message["place"]["above"]))


def _insert(click: "Json") -> None:
    browser.insert(click["into"], click["keys"], "atEnd" in click)


def _switch_sentence(parts: "list[PartView]") -> str:
    part = parts[0]
    sentence = say(
        "switched",
        number=len(part["place"]["above"]) + 1,
        value=in_words(part["answer"]["label"] if part["answer"] else ""),
        position=part["position"],
        total=len(part["attempts"]) + 1,
    )
    below = sum(1 for later in parts[1:] if later["answered"])
    return sentence + " " + say("restored", count=below) if below else sentence
