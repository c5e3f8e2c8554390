"""Erased work, and when to speak.

The coach knows only what the student did (`Move`) and what the script then told them (a `Run`).
It lives in memory, and it changes nothing: a remark's action is the student's to take.
"""

from answertree.coach.coach import Coach, Occasion
from answertree.coach.context import Context, Section, Words, build_context
from answertree.coach.diagnosis import Caller, diagnose
from answertree.coach.exchange import Endpoint, Exchange, Failure
from answertree.coach.model import probe_body, request_body
from answertree.coach.notebook import How, Move
from answertree.coach.remarks import Offer, Pattern, Remark

__all__ = [
    "Caller",
    "Coach",
    "Context",
    "Endpoint",
    "Exchange",
    "Failure",
    "How",
    "Move",
    "Occasion",
    "Offer",
    "Pattern",
    "Remark",
    "Section",
    "Words",
    "build_context",
    "diagnose",
    "probe_body",
    "request_body",
]
