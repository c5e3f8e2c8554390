"""Runs work that may hang, crash or misbehave, each item in a process of its own.

    caller ── pickled item ──▶ child ◀── fork ── template: a new interpreter, warmed up once
           ◀── JSON lines ────

The template is not a copy of the caller and never sees an item or a result, so a child holds
nothing of any other. Where there is no fork, each child is a new interpreter.
"""

from answertree.host.engines.native.child import report
from answertree.host.engines.native.plan import Cause, Failure, Layer, Limits, Plan
from answertree.host.engines.native.pool import Pool, cores

__all__ = ["Cause", "Failure", "Layer", "Limits", "Plan", "Pool", "cores", "report"]
