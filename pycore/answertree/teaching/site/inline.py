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


def policy(inline_scripts: list[str], code: str, connections: str = "", workers: str = "") -> str:
    """Return a site's Content-Security-Policy. `code` says where its other scripts come from."""
    return (
        "default-src 'none'; "
        f"script-src {' '.join([code, *map(script_hash, inline_scripts)])}; "
        f"worker-src {workers or code.split()[0]}; connect-src 'self' blob:{connections}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'"
    )
