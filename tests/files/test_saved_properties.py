import json
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from answertree.files import BadFile, read_saved, write_saved

SAMPLE = (Path(__file__).parent / "samples" / "format-1.json").read_text()
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("value"), inner),
    max_leaves=3,
)


def slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots(holder[key])


@settings(max_examples=400)
@given(st.data(), junk)
def test_any_damage_is_refused_or_read_into_a_tree_that_agrees_with_its_inputs(data, value):
    file = json.loads(SAMPLE)
    places = list(slots(file))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = value
    try:
        saved = read_saved(json.dumps(file))
    except BadFile as refusal:
        assert refusal.message.key.startswith("files.")
        return
    [again] = read_saved(write_saved(saved.problems)).problems
    assert again.tree.path == again.answers == saved.problems[0].answers
