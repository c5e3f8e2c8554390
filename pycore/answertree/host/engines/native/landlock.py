"""Linux's Landlock: read a few folders, and nothing else. See landlock(7)."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from pathlib import Path

assert sys.platform == "linux"

# These three have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_RULE_PATH_BENEATH = 1
_SET_NO_NEW_PRIVS = 38
_READ_FILE, _READ_DIR = 1 << 2, 1 << 3
# How many kinds of file access each version of Landlock knows; later ones know all 16.
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}
_TCP_BIND_AND_CONNECT, _TCP_SINCE = 0b11, 4
_SIGNALS_AND_ABSTRACT_SOCKETS, _SCOPES_SINCE = 0b11, 6

_libc = ctypes.CDLL(None, use_errno=True)


def restrict(readable: Iterable[Path]) -> bool:
    """Restrict this process and its future children. Return False if the kernel cannot."""
    try:
        version = _call(_CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return False
    denied = struct.pack(
        "QQQ",
        (1 << _FILE_RIGHTS.get(version, 16)) - 1,
        _TCP_BIND_AND_CONNECT if version >= _TCP_SINCE else 0,
        _SIGNALS_AND_ABSTRACT_SOCKETS if version >= _SCOPES_SINCE else 0,
    )
    ruleset = _call(_CREATE_RULESET, denied, len(denied), 0)
    for path in readable:
        rights = _READ_FILE | _READ_DIR if path.is_dir() else _READ_FILE
        beneath = os.open(path, os.O_PATH)
        _call(_ADD_RULE, ruleset, _RULE_PATH_BENEATH, struct.pack("=Qi", rights, beneath), 0)
        os.close(beneath)
    _libc.prctl(*map(ctypes.c_long, (_SET_NO_NEW_PRIVS, 1, 0, 0, 0)))
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    return True


def _call(*arguments: int | bytes) -> int:
    result: int = _libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
