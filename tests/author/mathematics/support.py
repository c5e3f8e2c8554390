import pytest

from answertree.messages.catalogue import english


def outcome(blank, typed):
    """Return "right", "wrong", or the name of the slip or the remark, which must be sayable."""
    entry = blank.entry(typed)
    found = blank.judgement(entry)
    if message := entry.slip or found.notice:
        assert english(message)
        assert found.score < 1
        return message.key.split(".")[1]
    return {1: "right", 0: "wrong"}.get(found.score, found.score)


def cases(*rows):
    """Each row is a function that makes a blank, and the texts that must give each outcome."""

    def check(make, texts):
        blank = make()
        wanted = {typed: name for name, listed in texts.items() for typed in listed}
        found = {typed: outcome(blank, typed) for typed in wanted}
        assert found == wanted, found.items() - wanted.items()
        assert outcome(blank, blank.asked().right) == "right", blank.asked().right

    ids = [next(iter(texts.values()))[0][:30] for _, texts in rows]
    return pytest.mark.parametrize(("make", "texts"), rows, ids=ids)(check)
