"""Linux's seccomp: only the system calls that computing and importing need. See seccomp(2).

Any other fails with EPERM, which Python raises as `PermissionError`. It is a list of what is
allowed, so the calls that later kernels add are refused too.
"""

import ctypes
import errno
import os
import struct
import sys

assert sys.platform == "linux"

# Each machine's column in the tables below, and its AUDIT_ARCH value.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_ALLOWED: dict[str, tuple[int, int | None]] = {
    "read": (0, 63),
    "write": (1, 64),
    "close": (3, 57),
    "stat": (4, None),
    "fstat": (5, 80),
    "lstat": (6, None),
    "lseek": (8, 62),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "munmap": (11, 215),
    "brk": (12, 214),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "pread64": (17, 67),
    "readv": (19, 65),
    "writev": (20, 66),
    "sched_yield": (24, 124),
    "mremap": (25, 216),
    "madvise": (28, 233),
    "nanosleep": (35, 101),
    "getpid": (39, 172),
    "exit": (60, 93),
    "uname": (63, 160),
    "getcwd": (79, 17),
    "readlink": (89, None),
    "gettimeofday": (96, 169),
    "getrusage": (98, 165),
    "getuid": (102, 174),
    "getgid": (104, 176),
    "geteuid": (107, 175),
    "getegid": (108, 177),
    "gettid": (186, 178),
    "futex": (202, 98),
    "sched_getaffinity": (204, 123),
    "getdents64": (217, 61),
    "restart_syscall": (219, 128),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "clock_nanosleep": (230, 115),
    "exit_group": (231, 94),
    "newfstatat": (262, 79),
    "readlinkat": (267, 78),
    "getrandom": (318, 278),
    "statx": (332, 291),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# Allowed only while one argument has none of some bits: numbers, the argument's place, the bits.
_ALLOWED_WITHOUT: dict[str, tuple[tuple[int, int | None], int, int]] = {
    "open": ((2, None), 1, _WRITING),
    "openat": ((257, 56), 2, _WRITING),
    "fcntl": ((72, 25), 1, 0xFFFFFFFC),  # commands 0 to 3: no locks, and no signals by F_SETOWN
}

# Classic BPF, over `struct seccomp_data`.
_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM
_SET_NO_NEW_PRIVS, _SET_SECCOMP, _MODE_FILTER = 38, 22, 2


class Filter:
    """Built once in a template, so that a child has only one call to make."""

    def __init__(self, program: list[bytes]) -> None:
        self._program = ctypes.create_string_buffer(b"".join(program))
        self._header = struct.pack("HP", len(program), ctypes.addressof(self._program))
        self._prctl = ctypes.CDLL(None).prctl
        self._prctl(*map(ctypes.c_long, (_SET_NO_NEW_PRIVS, 1, 0, 0, 0)))

    def install(self) -> bool:
        return bool(self._prctl(_SET_SECCOMP, ctypes.c_long(_MODE_FILTER), self._header) == 0)


def prepare() -> Filter | None:
    """Return the filter for this machine, or None if we have no table for it."""
    machine = _MACHINES.get(os.uname().machine)
    if machine is None or sys.maxsize < 1 << 32:
        return None
    column, architecture = machine
    program = [
        _step(_LOAD, _ARCHITECTURE_AT),
        _step(_IF_EQUAL, architecture, skip_if_so=1),
        _step(_RETURN, _REFUSE),
        _step(_LOAD, _NUMBER_AT),
    ]
    for numbers, place, bits in _ALLOWED_WITHOUT.values():
        if (number := numbers[column]) is not None:
            program += [
                _step(_IF_EQUAL, number, skip_if_not=4),
                _step(_LOAD, _ARGUMENTS_AT + 8 * place),
                _step(_IF_ANY_BIT, bits, skip_if_so=1),
                _step(_RETURN, _ALLOW),
                _step(_RETURN, _REFUSE),
            ]
    allowed = [number for numbers in _ALLOWED.values() if (number := numbers[column]) is not None]
    program += [
        _step(_IF_EQUAL, number, skip_if_so=len(allowed) - index)
        for index, number in enumerate(allowed)
    ]
    return Filter([*program, _step(_RETURN, _REFUSE), _step(_RETURN, _ALLOW)])


def _step(code: int, operand: int, *, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, operand)
