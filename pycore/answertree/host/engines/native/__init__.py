"""The teacher's own Python, with each item of work in a confined process of its own.

    caller ── pickled item ──▶ child ◀── fork ── template: a new interpreter, warmed up once
           ◀── JSON lines ────

The template is not a copy of the caller and never sees an item or a result, so a child holds
nothing of any other. Where there is no fork, each child is a new interpreter.
"""

from answertree.host.engines.native.child import report
from answertree.host.engines.native.plan import Layer, Plan
from answertree.host.engines.native.worker import NativeWorker, plan_for

__all__ = ["Layer", "NativeWorker", "Plan", "plan_for", "report"]
