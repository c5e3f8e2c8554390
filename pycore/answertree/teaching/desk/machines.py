"""Describes a `Setup` to web/desk/runtime/pool.js, and lays out its parts as files."""

from typing import Any

from answertree.teaching.desk.context import Desk
from answertree.teaching.jobs import Runtime, Setup
from answertree.teaching.site.machine import machine_parts
from answertree.teaching.site.needs import Needs


class _Plans(dict[Needs, dict[str, Any]]):
    pass


def describe(desk: Desk, setup: Setup) -> dict[str, object]:
    return {
        "runtime": setup.runtime,
        "limits": setup.limits,
        "opening": setup.opening,
        "rehearsals": setup.rehearsals,
        "hashSeed": setup.hash_seed,
        "machine": _machine(desk, setup.needs) if setup.runtime is Runtime.PAGE else None,
    }


def _machine(desk: Desk, needs: Needs | None) -> dict[str, Any]:
    assert needs
    plans = desk.kept(_Plans)
    if needs not in plans:
        machine = machine_parts(needs, desk.kit)
        plans[needs] = {"plan": machine.plan, "memory": machine.memory}
    return plans[needs]
