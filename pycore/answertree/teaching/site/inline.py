"""Scripts and data that stand inside a page."""

import base64
import hashlib
import json


def script_json(value: object) -> str:
    """Return JSON that cannot end its <script> element, whatever a teacher's text holds."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def script_hash(script: str) -> str:
    """Name a script as a Content-Security-Policy does."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
