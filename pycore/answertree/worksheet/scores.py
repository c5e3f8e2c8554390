"""Scores as a student reads them. Less than full marks is never rounded up to them."""

from answertree.worksheet.keeping_protocol import Points

_ROUNDING = 1e-6  # what a sum of floats may be out by


def percent(score: float) -> int:
    """Never round up to full marks, or down to none."""
    return min(max(round(score * 100), 1), 99) if 0 < score < 1 else round(score * 100)


def points(earned: float, possible: float) -> Points | None:
    """Return both to two places; None where there are no points to earn.

    >>> points(2.999, 3)
    {'earned': '2.99', 'possible': '3'}
    """
    if not possible:
        return None
    if earned < possible - _ROUNDING:
        earned = max(min(earned, possible - 0.01), 0)
    return {"earned": _written(earned), "possible": _written(possible)}


def _written(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
