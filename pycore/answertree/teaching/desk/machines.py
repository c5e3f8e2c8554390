"""Describes a `Setup` to web/desk/runtime/pool.js, and lays out its parts as files."""

from typing import Any

from answertree.teaching.desk.context import Desk
from answertree.teaching.jobs import Runtime, Setup
from answertree.teaching.site.machine import machine_parts
from answertree.teaching.site.needs import Needs


class _Machines(dict[Needs, dict[str, Any]]):
    """Those that have been laid out."""


def describe(desk: Desk, setup: Setup) -> dict[str, object]:
    """Return a `Setup` of web/desk/runtime/types.d.ts."""
    machines = desk.kept(_Machines)
    needs = setup.needs if setup.runtime is Runtime.PAGE else None
    if needs and needs not in machines:
        machines[needs] = _lay_out(desk, needs)
    return {
        "runtime": setup.runtime,
        "limits": setup.limits,
        "opening": setup.opening,
        "rehearsals": setup.rehearsals,
        "hashSeed": setup.hash_seed,
        "machine": needs and machines[needs],
    }


def _lay_out(desk: Desk, needs: Needs) -> dict[str, Any]:
    machine = machine_parts(needs, desk.kit)
    files = {name: f"parts/{part.hash}" for name, part in machine.parts.items()}
    (desk.root / "parts").mkdir(exist_ok=True)
    for name, path in files.items():
        if not (desk.root / path).exists():
            (desk.root / path).write_bytes(machine.parts[name].body)
    return {"plan": machine.plan, "memory": machine.memory, "files": files}
