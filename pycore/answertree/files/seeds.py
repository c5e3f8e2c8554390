"""From a student's ID to their variant. Changing any of this gives students other problems."""

import hashlib
import re
import unicodedata

# Longer runs of digits are hashed: `int()` refuses very long ones.
_NUMBER = re.compile(r"[0-9]{1,100}")
_UNSEEN = ("Cc", "Cf", "Cs")  # controls, marks of direction and order, half characters


def normal_id(student: str) -> str:
    """Return the spelling from which a seed is made."""
    return unicodedata.normalize("NFKC", student).strip().lower()


def tidy_id(typed: str) -> str:
    """Drop what nobody can see, which comes along when an ID is pasted."""
    return "".join(c for c in typed if unicodedata.category(c) not in _UNSEEN).strip()


def id_key(student: str) -> str:
    """Return what all spellings of one student's ID share. Spreadsheets drop leading zeros.

    The page names its storage by the same rule; tests/files/samples/ids.json holds both to it.

    >>> id_key(" 00130"), id_key("S0130")
    ('130', 's0130')
    """
    name = normal_id(tidy_id(student))
    return str(int(name)) if _NUMBER.fullmatch(name) else name


def derive_seed(student: str, salt: str = "") -> int:
    name = normal_id(student)
    if _NUMBER.fullmatch(name):
        if not salt:
            return int(name)
        name = str(int(name))  # spreadsheets drop leading zeros; the variant must not change
    # 31 bits, since older graders hand the seed straight to `numpy.random.seed`.
    return int.from_bytes(_hash(salt, name)[:4], "big") >> 1


def variant_key(assignment_id: str, student: str) -> str:
    """Name a student in a site's list of variants without showing their ID."""
    name = normal_id(student)
    return _hash(assignment_id, str(int(name)) if _NUMBER.fullmatch(name) else name)[:8].hex()


def pool_seeds(size: int, salt: str) -> tuple[int, ...]:
    """Return a pool's seeds before any is replaced.

    >>> pool_seeds(3, "")
    (1, 2, 3)
    """
    return tuple(derive_seed(str(number), salt) for number in range(1, size + 1))


def pool_draw(assignment_id: str, salt: str, student: str) -> int:
    """Return the number whose remainder is a student's place in a pool.

    Two students who share a variant in one assignment are no likelier to in the next.
    """
    return int.from_bytes(_hash(f"pool\n{assignment_id}\n{salt}", id_key(student))[:4], "big")


def _hash(scope: str, name: str) -> bytes:
    return hashlib.sha256(f"{scope}\n{name}".encode(errors="replace")).digest()
