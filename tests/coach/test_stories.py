"""Plays each story through the worksheet, with real scripts as the judges."""

import pytest

from answertree.coach import Pattern
from tests.coach.stories import STORIES
from tests.coach.student import Student


def steps_of(story):
    return [[cell.strip() for cell in line.split("|")] for line in story.strip().splitlines()]


def act(student, step):
    verb, answer, text = [*step.split(maxsplit=2), "", ""][:3]
    if answer:
        IN_A_FIELD[verb](student, int(answer), text)
    else:
        ELSEWHERE[verb](student)


def elsewhere(student):
    """Return another tab on the same work."""
    return Student(student.assignment, states=[student.save()])


def logged(student, answer, text):
    """The tab was killed with an event in its log, and is opened again."""
    state, log = student.save(), elsewhere(student).enter(answer, text).log
    student.sign_in(student.student, states=[state], events=log)


def other_log(student, answer, text):
    student.hear(student.save(), events=elsewhere(student).enter(answer, text).log)


def other_tab(student, answer, text):
    student.hear(elsewhere(student).enter(answer, text).save())


def open_file(student, answer, texts):
    other = elsewhere(student)
    file = other.download()
    for text in texts.split():
        other.enter(answer, text)
    file[0]["pendingEvents"] = other.log
    student.open(file)
    assert student.texts() == texts.split()[-1:]


def take_suggestion(student, answer, _):
    student.do("choose", answer, value=student.part(answer)["suggestions"][0]["value"])


def time_out(student):
    student.do("stopped", key=student.reply["run"]["key"], reason="timeout")


IN_A_FIELD = {
    "enter": Student.enter,
    "hurry": lambda student, answer, text: student.enter(answer, text, run=False),
    "draft": lambda student, answer, text: student.do("draft", answer, text=text),
    "previous": lambda student, answer, _: student.do("step", answer, by=-1),
    "next": lambda student, answer, _: student.do("step", answer, by=1),
    "pick": lambda student, answer, text: student.do("choose", answer, value=text),
    "suggested": take_suggestion,
    "logged": logged,
    "other-log": other_log,
    "other-tab": other_tab,
    "file": open_file,
}
ELSEWHERE = {
    "take": Student.take_offer,
    "dismiss": lambda student: student.coach("dismiss", id=student.remark["id"]),
    "verdict": Student.await_verdict,
    "timeout": time_out,
    "download": Student.download,
    "reset": lambda student: student.do("reset"),
    "reload": lambda student: student.sign_in(student.student, states=[student.save()]),
    "off": lambda student: student.coach("settings", settings={"on": False, "model": None}),
    "on": lambda student: student.coach("settings", settings={"on": True, "model": None}),
}


def after_the_action(student):
    other = elsewhere(student).do("restore", answers=student.remark["action"]["answers"])
    return " > ".join(filter(None, other.texts()))


@pytest.mark.parametrize("name", STORIES)
def test_story(name):
    assignment, story = STORIES[name]
    student = Student(assignment)
    heard = []
    for step, *_ in steps_of(story):
        act(student, step)
        if student.remark is None:
            heard.append([step, "silent"])
        else:
            heard.append([step, f"speak {student.remark['pattern']}", after_the_action(student)])
    assert heard == steps_of(story)


def test_the_stories_show_every_pattern_and_are_mostly_silence():
    labels = [step[1] for _, story in STORIES.values() for step in steps_of(story)]
    spoken = {f"speak {pattern}" for pattern in Pattern if pattern is not Pattern.ASKED}
    assert set(labels) == {"silent", *spoken}
    assert len(STORIES) >= 40
    assert labels.count("silent") >= len(labels) * 2 / 3
