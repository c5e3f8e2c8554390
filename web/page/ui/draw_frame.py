"""What surrounds the work: the masthead, banners, notes and the foot of the page."""

from ui import TYPE_CHECKING
from ui.draw_coach import draw_settings_button
from ui.draw_course import draw_about, draw_way_up
from ui.nodes import button, el, icon
from ui.words import language, say, tell

if TYPE_CHECKING:
    from ui.nodes import Child, Node
    from ui.state import PageState

_LANGUAGES = (
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("zh", "中文"),
    ("ar", "العربية"),
)


def draw_masthead(state: "PageState") -> "list[Child]":
    title: Child = [draw_way_up(state), el("h1", {"dir": "auto"}, state.setting["title"])]
    if state.session is None:
        return [title, draw_about(state)]
    student = state.session.student
    field: dict[str, str | bool] = {
        "id": "signed-in",
        "value": student,
        "size": str(min(len(student) + 1, 28)),
        "dir": "ltr",
        "readonly": True,
    }
    who = el("label", {"for": "signed-in"}, say("student_id"))
    # Signing out asks about the work that counts, which a practice page has not opened.
    leave = None if state.setting["practising"] else button("ask-sign-out", "link", say("sign_out"))
    return [title, el("div", "student", who, el("input", field), leave), draw_about(state)]


def draw_banners(state: "PageState") -> "list[Child]":
    if not state.link.has_failed:
        return []
    reason = state.link.reason
    text = (tell(reason) + " " if reason else "") + say("python_failed")
    return [banner("python", "danger", text, button("restart", "button", say("try_again")))]


def draw_notes(state: "PageState") -> "Node":
    """Draw what came of the last Download or Open, and an update if one is waiting."""
    lines: list[Child] = [el("p", "", note) for note in state.notes]
    style = "note danger" if state.notes_are_bad else "note"
    update = state.update_waiting and "update" not in state.dismissed
    news = say("update_unsaved" if state.storage_fault else "update")
    reload = button("update", "link", say("update_now"))
    return el(
        "div",
        {"class": "notes", "role": "status"},
        el(
            "div",
            "update note",
            el("div", "", el("p", "", news), reload),
            dismiss("update"),
        )
        if update
        else None,
        el("div", style, el("div", "", lines), dismiss("notes")) if lines else None,
    )


def draw_progress(state: "PageState") -> "Node":
    bar = el(
        "progress", {"max": "1", "value": str(state.link.progress), "aria-label": say("loading")}
    )
    return el("div", "progress", el("span", {"aria-hidden": "true"}, say("loading")), bar)


def draw_open() -> "Node":
    chooser = el("input", {"type": "file", "id": "open", "class": "unseen"})
    return el("label", "open button", chooser, icon("folder"), say("open"))


def draw_colophon(state: "PageState") -> "list[Child]":
    options: list[Child] = [
        el("option", {"value": code, "lang": code}, name) for code, name in _LANGUAGES
    ]
    choice = el(
        "select",
        {"value": language(), "data-setting": "language", "aria-label": say("language")},
        options,
    )
    offline: list[Child] = [icon("tick"), say("offline_ready")] if state.offline_ready else []
    return [
        choice,
        draw_settings_button() if state.session and state.setting["coach"] else None,
        el("p", "translated", say("translated")) if language() != "en" else None,
        el("p", {"class": "offline", "role": "status"}, offline),
    ]


def banner(name: str, tone: str, text: "Child", *actions: "Child") -> "Node":
    attributes: dict[str, str | bool] = {"class": "banner " + tone, "id": name + "-banner"}
    return el("div", attributes, icon("alert"), el("p", "", text), *actions)


def dismiss(name: str) -> "Node":
    return button("dismiss", "dismiss", icon("cross"), aria_label=say("dismiss"), data_name=name)
