"""Going to another variant of a problem, and the panel that stands beside one."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.draw_frame import draw_notes, draw_progress
from ui.nodes import button, el, printed
from ui.words import say_of_course

if TYPE_CHECKING:
    from answertree.worksheet.practice import RightAnswer
    from ui import Json
    from ui.nodes import Child, Node
    from ui.session import Session
    from ui.state import PageState


class Practising:
    def __init__(self, state: "PageState") -> None:
        self._state = state
        self.actions = {"practise": self._practise, "right-answers": self._reveal}

    def _practise(self, click: "Json") -> None:
        state, session, problem = self._state, self._state.session, click["of"]
        assert session

        def chosen(reply: "Json | None") -> None:
            if reply and reply["variant"]:
                browser.practise(session.student, problem, str(reply["variant"]))
            else:
                state.report(say_of_course("no_variant" if reply else "practice_failed"))

        session.errand(
            {"op": "practise", "problem": problem, "start": browser.firstVariant()}, chosen
        )

    def _reveal(self, _: "Json") -> None:
        state, session = self._state, self._state.session
        assert session
        asked = questions_on_show(session)

        def told(reply: "Json | None") -> None:
            if reply:
                state.right_answers = (asked, reply["answers"])
            else:
                state.report(say_of_course("practice_failed"))

        session.errand({"op": "right-answers", "problem": session.exercises[0].id}, told)


def questions_on_show(session: "Session") -> "list[object]":
    view = session.exercises[0].view
    parts = view["parts"] if view else []
    return [(part["place"]["above"], part["place"]["digest"]) for part in parts]


def draw_practice_panel(state: "PageState", session: "Session") -> "list[Child]":
    known = state.right_answers
    if known and known[0] == questions_on_show(session):
        answers: Child = _right_answers(known[1])
    elif state.setting["practiceAnswers"]:
        answers = button("right-answers", "button", say_of_course("show_answers"))
    else:
        answers = None
    return [
        el("h2", {"id": "summary-title"}, say_of_course("practice")),
        el("p", "muted", say_of_course("practice_apart")),
        el("div", {"class": "right-answers", "aria-live": "polite"}, answers),
    ]


def draw_practice_bar(state: "PageState", session: "Session") -> "list[Child]":
    back: dict[str, str | bool] = {
        "class": "button primary",
        "href": browser.assignmentAddress(session.student),
    }
    return [
        draw_notes(state),
        draw_progress(state) if state.link.state == "loading" else None,
        el("div", "back actions", el("a", back, say_of_course("back"))),
    ]


def _right_answers(answers: "list[RightAnswer]") -> "Node":
    if not answers:
        return el("p", "", say_of_course("no_answers"))
    rows: list[Child] = [
        [
            el("dt", "", say_of_course("blank", answer=each["answer"], blank=each["blank"])),
            el("dd", "", printed("right", each["html"]) or say_of_course("held_back")),
        ]
        for each in answers
    ]
    return el("dl", "", rows)
