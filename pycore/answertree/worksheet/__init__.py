"""One student's work on one assignment: events in, view out."""

from answertree.worksheet.port import Port

__all__ = ["Port"]
