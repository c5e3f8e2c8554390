"""Chooses and applies what this system can do to hold a process in."""

import site
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from answertree.host.engines.native.plan import Layer, Plan

_SYSTEM_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/System/Library", "/nix/store", "/usr/share/zoneinfo", "/dev/urandom"),
)


class Confinement:
    """Making one closes what a template can do without. `close` does the rest, in a child."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._layers: list[Layer] = []
        _set_resource_limits(plan.limits.memory)
        if sys.platform == "linux":
            from answertree.host.engines.native import landlock, seccomp

            if Layer.LANDLOCK in plan.layers and landlock.restrict(importable_paths(plan)):
                self._layers.append(Layer.LANDLOCK)
            self._filter = seccomp.prepare() if Layer.SECCOMP in plan.layers else None
        if sys.platform == "darwin":
            from answertree.host.engines.native import seatbelt

            self._profile = seatbelt.profile(importable_paths(plan))
        sys.dont_write_bytecode = True

    def close(self) -> list[Layer]:
        """Confine this process for good, and return the layers in force."""
        layers = list(self._layers)
        if sys.platform == "linux" and self._filter and self._filter.install():
            layers.append(Layer.SECCOMP)
        if sys.platform == "darwin" and Layer.SEATBELT in self._plan.layers:
            from answertree.host.engines.native import seatbelt

            if seatbelt.enter(self._profile):
                layers.append(Layer.SEATBELT)
        return layers


def _set_resource_limits(memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # No /proc, or a lower limit already: the caller's watch on memory still holds.
        with suppress(OSError, ValueError):
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            most = pages * resource.getpagesize() + memory
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def importable_paths(plan: Plan) -> list[Path]:
    """Return what a late import may read.

    Not all of `sys.path`: that can hold the current folder, and with it the class's files.
    """
    paths = {
        *_SYSTEM_LIBRARIES,
        *([str(plan.packages)] if plan.packages else []),
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        f"{sys.base_prefix}/lib",
    }
    for name, module in list(sys.modules.items()):
        if "." not in name:
            paths.update(getattr(module, "__dict__", {}).get("__path__", ()))
    return sorted(Path(path).resolve() for path in paths if Path(path).exists())
