import json
from importlib.resources import files

import pytest

from answertree.fields import Field, Unreadable, read

WORDINGS = json.loads((files("answertree.messages") / "en" / "fields.json").read_text("utf-8"))


def cause(field: Field, typed: str) -> str:
    """Return the name of the refusal, having checked that the catalogue can say it."""
    with pytest.raises(Unreadable) as refusal:
        read(field, typed)
    name = refusal.value.message.key.removeprefix("fields.")
    wording = WORDINGS[name]
    for form in wording.values() if isinstance(wording, dict) else [wording]:
        form.format_map(dict(refusal.value.message.params))
    return name
