import re
from pathlib import Path

import pytest

import answertree
from answertree.messages import say
from answertree.messages.catalogue import LANGUAGES, catalogue, english


def placeholders(wording):
    text = wording if isinstance(wording, str) else " ".join(wording.values())
    return set(re.findall(r"\{(\w+)\}", text)) - {"count"}


@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_each_language_has_every_message_with_the_same_placeholders(language):
    def outline(name):
        return {key: placeholders(wording) for key, wording in catalogue(name).items()}

    assert outline(language) == outline("en")


def test_every_message_that_the_core_says_is_in_the_catalogue():
    sources = Path(answertree.__file__).parent.rglob("*.py")
    pattern = re.compile(r'\bsay\(\s*"(\w+\.\w+)"')
    said = {key for path in sources for key in pattern.findall(path.read_text(encoding="utf-8"))}
    assert said
    assert said <= catalogue("en").keys()


def test_english_chooses_the_plural_form():
    assert english(say("worksheet.other_problems", count=1)).startswith("1 problem in")
    assert english(say("worksheet.other_problems", count=2)).startswith("2 problems in")
