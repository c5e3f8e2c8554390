"""What surrounds the work: the masthead, banners, notes and the foot of the page."""

from ui import TYPE_CHECKING
from ui.coach_draw import draw_settings_button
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
    title = el("h1", {"dir": "auto"}, state.setting["title"])
    if state.session is None:
        return [title]
    student = state.session.student
    field: dict[str, str | bool] = {
        "id": "signed-in",
        "value": student,
        "size": str(min(len(student) + 1, 28)),
        "dir": "ltr",
        "readonly": True,
    }
    who = el("label", {"for": "signed-in"}, say("student_id"))
    leave = button("ask-sign-out", "link", say("sign_out"))
    return [title, el("div", "student", who, el("input", field), leave)]


def draw_banners(state: "PageState") -> "list[Child]":
    session, banners = state.session, []
    if state.link.has_failed:
        reason = state.link.reason
        text = (tell(reason) + " " if reason else "") + say("python_failed")
        banners.append(_banner("python", text, button("restart", "button", say("try_again"))))
    if state.storage_fault:
        keep = button("download", "button", say("save_to_file")) if session else None
        banners.append(_banner("storage", say("storage_" + state.storage_fault), keep))
    if session and session.damaged and "damaged" not in state.dismissed:
        banners.append(_banner("damaged", say("storage_damaged"), _dismiss("damaged")))
    if state.setting["framed"] and "framed" not in state.dismissed:
        banners.append(_framed(state))
    return list(banners)


def draw_notes(state: "PageState") -> "Node":
    """Draw what came of the last Download or Open, and an update if one is waiting."""
    lines: list[Child] = [el("p", "", note) for note in state.notes]
    style = "note danger" if state.notes_are_bad else "note"
    update = state.update_waiting and "update" not in state.dismissed
    reload = button("update", "link", say("update_now"))
    return el(
        "div",
        {"class": "notes", "role": "status"},
        el(
            "div",
            "update note",
            el("div", "", el("p", "", say("update")), reload),
            _dismiss("update"),
        )
        if update
        else None,
        el("div", style, el("div", "", lines), _dismiss("notes")) if lines else None,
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


def _framed(state: "PageState") -> "Node":
    link: dict[str, str | bool] = {
        "class": "button",
        "href": state.setting["address"],
        "target": "_blank",
        "rel": "noopener",
    }
    text = say("framed") + (" " + say("framed_scorm") if state.setting["scorm"] else "")
    return _banner("framed", text, el("a", link, say("own_tab")), _dismiss("framed"))


def _banner(name: str, text: str, *actions: "Child") -> "Node":
    tone = "warning" if name in ("damaged", "framed") else "danger"
    attributes: dict[str, str | bool] = {"class": "banner " + tone, "id": name + "-banner"}
    return el("div", attributes, icon("alert"), el("p", "", text), *actions)


def _dismiss(name: str) -> "Node":
    return button("dismiss", "dismiss", icon("cross"), aria_label=say("dismiss"), data_name=name)
