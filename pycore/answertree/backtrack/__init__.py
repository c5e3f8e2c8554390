"""Try something, notice a dead end, go back and try something different, within a budget.

States are mappings, history is newest first, and the clock and randomness are passed in.

>>> result = execute_with_backtracking(
...     lambda state: state["x"] ** 2,
...     state={"x": 1},
...     validator=lambda square: square == 9,
...     alternatives=Alternatives(adjust_parameter("x", steps=[1])),
... )
>>> result.succeeded, result.state, result.backtracks
(True, {'x': 3}, 2)
"""

from answertree.backtrack._alternatives import (
    Alternatives,
    Variation,
    adjust_parameter,
    change_strategy,
    diversity,
    earlier_decision,
)
from answertree.backtrack._budget import Budget
from answertree.backtrack._dead_ends import DeadEnd, Outcome, Reason, Thresholds, detect_dead_end
from answertree.backtrack._loop import Backtrack, Result, Stop, execute_with_backtracking
from answertree.backtrack._search import Found, Order, beam_search
from answertree.backtrack._snapshots import Snapshot, SnapshotStack, capture
from answertree.backtrack._states import (
    Comparison,
    Diff,
    State,
    apply,
    compare,
    diff,
    fingerprint,
    merge,
)

__all__ = [
    "Alternatives",
    "Backtrack",
    "Budget",
    "Comparison",
    "DeadEnd",
    "Diff",
    "Found",
    "Order",
    "Outcome",
    "Reason",
    "Result",
    "Snapshot",
    "SnapshotStack",
    "State",
    "Stop",
    "Thresholds",
    "Variation",
    "adjust_parameter",
    "apply",
    "beam_search",
    "capture",
    "change_strategy",
    "compare",
    "detect_dead_end",
    "diff",
    "diversity",
    "earlier_decision",
    "execute_with_backtracking",
    "fingerprint",
    "merge",
]
