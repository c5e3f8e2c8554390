"""What the page says about where work is kept, and about work that has no place on it just now."""

import json

from ui import TYPE_CHECKING
from ui.draw_frame import banner, dismiss
from ui.nodes import button, el, icon, value
from ui.words import compose, in_words, say, say_of_keeping

if TYPE_CHECKING:
    from answertree.worksheet.keeping_protocol import (
        KeepingView,
        RivalView,
        SetAside,
        StrandedView,
    )
    from answertree.worksheet.protocol import ProblemView
    from ui.exercise import Exercise
    from ui.nodes import Child, Node
    from ui.session import Session
    from ui.state import PageState


def banner_facts(state: "PageState") -> object:
    session = state.session
    keeping = session and session.keeping
    news = keeping and (keeping["id"], keeping["newlyAside"], keeping["elsewhere"])
    return state.storage_fault, session and session.damaged, news


def draw_keeping_banners(state: "PageState") -> "list[Child]":
    session, banners = state.session, []
    if state.storage_fault:
        has_file = session and not state.setting["practising"]
        keep = button("download", "button", say("save_to_file")) if has_file else None
        banners.append(banner("storage", "danger", say("storage_" + state.storage_fault), keep))
    if session and session.keeping and (address := session.keeping["elsewhere"]):
        question = compose("keeping.elsewhere", address=value(address))
        answers = [
            button(action, "button", say_of_keeping(action)) for action in ("adopt", "disown")
        ]
        banners.append(banner("elsewhere", "warning", question, *answers))
    for name, text, action in _warnings(state):
        if name not in state.dismissed:
            banners.append(banner(name, "warning", text, action, dismiss(name)))
    return list(banners)


def draw_choices(exercise: "Exercise", view: "ProblemView") -> "list[Child]":
    """Draw what a problem has left over from merging."""
    return [
        [_rival_in_problem(exercise, rival) for rival in view["rivals"]],
        [_stranded(exercise, draft) for draft in view["stranded"]],
    ]


def draw_rivals(exercise: "Exercise") -> "list[Child]":
    """Draw the same offers in short, for beside Download."""
    return [
        _rival(
            exercise,
            rival,
            "keeping.rival_short",
            say_of_keeping("take_short"),
            say_of_keeping("keep_short"),
        )
        for rival in (exercise.view["rivals"] if exercise.view else [])
    ]


def undecided(session: "Session") -> "list[Exercise]":
    return [each for each in session.exercises if each.view and each.view["rivals"]]


def draw_undecided(session: "Session") -> "Node | None":
    links: list[Child] = []
    for each in undecided(session):
        link = el("a", {"href": "#" + each.element}, say("problem", number=each.number))
        links.append([say("list_separator") if links else None, link])
    if not links:
        return None
    sentence = el("span", "", compose("keeping.undecided", problems=links))
    return el("p", {"class": "undecided", "id": "undecided"}, icon("branch"), sentence)


def draw_set_aside(session: "Session") -> "Node | None":
    entries = session.keeping["setAside"] if session.keeping else []
    if not entries:
        return None
    return el(
        "details",
        "set-aside",
        el("summary", "", say_of_keeping("aside_title")),
        el("p", "muted", say_of_keeping("aside_why")),
        el("ul", "", [el("li", "", _set_aside(entry)) for entry in entries]),
    )


def _warnings(state: "PageState") -> "list[tuple[str, str, Child]]":
    session, setting = state.session, state.setting
    warnings: list[tuple[str, str, Child]] = []
    if session and session.damaged:
        warnings.append(("damaged", say("storage_damaged"), None))
    if session and session.keeping:
        warnings += [(name, say_of_keeping(name), None) for name in _changes(session.keeping)]
    if setting["frame"] == "foreign" and setting["scorm"]:  # a new tab would record no score
        warnings.append(("framed", say_of_keeping("framed_scorm"), None))
    elif setting["frame"] == "foreign":
        link = {
            "class": "button",
            "href": setting["address"],
            "target": "_blank",
            "rel": "noopener",
        }
        warnings.append(("framed", say("framed"), el("a", link, say("own_tab"))))
    return warnings


def _changes(keeping: "KeepingView") -> "list[str]":
    """Name what the teacher has changed under the student's work."""
    changes = ["misfit"] if keeping["id"] == "misfit" else []
    if keeping["newlyAside"]:
        is_variant = any(entry["number"] for entry in keeping["setAside"])
        changes.append("variant_changed" if is_variant else "problem_gone")
    return changes


def _rival_in_problem(exercise: "Exercise", rival: "RivalView") -> "Node":
    if rival["fromFile"]:
        return _rival(exercise, rival, "offer_file", say("use_file"), say_of_keeping("keep"))
    return _rival(exercise, rival, "keeping.rival", say_of_keeping("take"), say_of_keeping("keep"))


def _rival(exercise: "Exercise", rival: "RivalView", sentence: str, take: str, keep: str) -> "Node":
    answers = json.dumps(rival["answers"])
    return _choice(
        compose(sentence, answers=_path(rival["labels"])),
        button("restore", "link", take, data_of=exercise.id, data_answers=answers),
        button("discard", "link", keep, data_of=exercise.id, data_choice=rival["key"]),
    )


def _stranded(exercise: "Exercise", draft: "StrandedView") -> "Node":
    about: dict[str, str | bool] = {"data_of": exercise.id, "data_choice": draft["key"]}
    return _choice(
        compose("keeping.stranded", number=str(draft["number"]), value=value(draft["text"])),
        button("recover", "link", say_of_keeping("recover"), **about),
        button("discard", "link", say("discard"), **about),
    )


def _choice(sentence: "Child", *buttons: "Child") -> "Node":
    return el("p", "either", el("span", "", sentence), el("span", "ways", *buttons))


def _set_aside(entry: "SetAside") -> "list[Child]":
    answers = _path(entry["labels"])
    if entry["number"]:
        return compose("keeping.aside_variant", number=str(entry["number"]), answers=answers)
    return compose("keeping.aside_problem", name=value(entry["problem"]), answers=answers)


def _path(labels: "list[str]") -> "Node":
    return value(" → ".join(map(in_words, labels)))
