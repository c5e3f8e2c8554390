"""Brings the screen up to date, drawing only the regions whose facts have changed."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.draw_dialog import dialog_facts, draw_dialog
from ui.draw_frame import draw_banners, draw_colophon, draw_masthead
from ui.draw_gate import draw_gate
from ui.draw_hand_in import bar_facts, draw_bar, draw_summary, summary_facts
from ui.draw_keeping import banner_facts, draw_keeping_banners
from ui.draw_problem import draw_problem
from ui.nodes import el, limit_drawings, paint
from ui.practising import draw_practice_bar, draw_practice_panel, questions_on_show
from ui.standing import keep_standing
from ui.words import language

if TYPE_CHECKING:
    from ui.nodes import Child
    from ui.session import Session
    from ui.state import PageState


class Painter:
    def __init__(self, state: "PageState") -> None:
        self._state = state
        self._facts: dict[str, object] = {}

    def paint(self) -> None:
        state, session = self._state, self._state.session
        limit_drawings()
        if self._changed("page", (session, language())):
            self._start_afresh()
        link, notes = state.link, (state.notes, state.update_waiting, len(state.dismissed))
        if self._changed("banners", (link.has_failed, banner_facts(state), notes[2])):
            paint("banners", draw_banners(state), draw_keeping_banners(state))
        if self._changed("colophon", state.offline_ready):
            paint("colophon", draw_colophon(state))
        # Before anything takes focus: while a dialog is open, nothing outside it can.
        if self._changed("dialog", dialog_facts(state)):
            paint("dialog", draw_dialog(state))
        ready = link.state == "ready" and (session is None or session.opened)
        if session is None:
            paint("gate", draw_gate(state))
        else:
            if self._changed("can check", ready):
                for exercise in session.exercises:
                    exercise.can_check = ready
                    exercise.needs_painting |= exercise.is_busy()
            self._paint_work(session, notes)
        python = "ready" if ready else "failed" if link.state == "failed" else "loading"
        if self._changed("python", python):
            browser.setRoot("data-python", python)

    def _changed(self, region: str, facts: object) -> bool:
        if region in self._facts and self._facts[region] == facts:
            return False
        self._facts[region] = facts
        return True

    def _start_afresh(self) -> None:
        session = self._state.session
        self._facts = {"page": self._facts["page"]}
        browser.releasePainting()
        browser.guardLeaving(False)
        paint("masthead", draw_masthead(self._state))
        slots: list[Child] = []
        panel: list[Child] = []
        if session:
            paint("gate")
            for exercise in session.exercises:
                slots.append(el("div", {"id": exercise.element + "-slot", "data-slot": True}))
                exercise.needs_painting = True
            summary: dict[str, str | bool] = {
                "class": "card",
                "id": "summary",
                "tabindex": "-1",
                "aria-labelledby": "summary-title",
                "data-slot": True,
            }
            panel = [el("section", summary), el("div", {"id": "bar", "data-slot": True})]
        paint("announcer")
        paint("problems", slots)
        paint("hand-in", panel)
        browser.setRoot("data-screen", "work" if session else "gate")

    def _paint_work(self, session: "Session", notes: object) -> None:
        state = self._state
        stale = [exercise for exercise in session.exercises if exercise.needs_painting]
        for exercise in stale:
            exercise.needs_painting = False
            problem = draw_problem(exercise, preview=state.setting["preview"])
            paint(exercise.element + "-slot", problem)
        if state.setting["practising"]:
            self._paint_practice(session, notes)
        else:
            self._paint_hand_in(session, notes)

    def _paint_practice(self, session: "Session", notes: object) -> None:
        state = self._state
        if self._changed("summary", (questions_on_show(session), state.right_answers)):
            paint("summary", draw_practice_panel(state, session))
        if self._changed("bar", (notes, state.link.state, state.link.progress)):
            paint("bar", draw_practice_bar(state, session))

    def _paint_hand_in(self, session: "Session", notes: object) -> None:
        state = self._state
        standing = (session.total, session.total_is_old, session.file_standing())
        if state.setting["course"] and self._changed("standing", standing):
            keep_standing(session)
        if self._changed("summary", summary_facts(state, session)):
            paint("summary", draw_summary(state, session))
        if state.setting["scorm"]:
            self._report_score(session)
        if self._changed("bar", (notes, bar_facts(state, session))):
            paint("bar", draw_bar(state, session))
        at_risk = bool(state.storage_fault) and session.file_standing() in ("changed", "unsure")
        if self._changed("at risk", at_risk):
            browser.guardLeaving(at_risk)

    def _report_score(self, session: "Session") -> None:
        total = session.total
        if total and session.opened and self._changed("score", total):
            fraction = total["earned"] / total["possible"] if total["possible"] else None
            browser.reportScore(fraction, total["complete"])
