"""What the columns of a class list are called. Each list has its likeliest names first."""

import re
import unicodedata
from collections.abc import Iterable, Sequence


def fold(heading: str) -> str:
    """Drop case, accents, spaces and punctuation.

    >>> fold("Numéro d'étudiant"), fold("STUDENT_ID")
    ('numerodetudiant', 'studentid')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def plain(cell: str) -> str:
    """Turn full-width characters and no-break spaces into ordinary ones."""
    return unicodedata.normalize("NFKC", cell)


def _names(names: str) -> tuple[str, ...]:
    return tuple(map(fold, names.split(",")))


STUDENT_ID = _names(
    "student id, sis user id, id number, student number, student no, student nr, student id number,"
    "matriculation number, registration number, roll number, roll no, candidate number, sid,"
    "matrikelnummer, matrikelnr, id-nummer, numéro d'étudiant, numéro étudiant, matricule,"
    "numéro d'identification, número de id, matrícula, studentnummer, 学号, الرقم الجامعي, id"
)
LOGIN = _names(
    "sis login id, username, login, login id, user id, netid, anmeldename, benutzername,"
    "nom d'utilisateur, nombre de usuario, 用户名"
)
EMAIL = _names(
    "email address, email, mail, student email, e-mail-adresse, adresse de courriel, courriel,"
    "dirección de correo, correo, correo electrónico, 电子邮件, 邮箱, البريد الإلكتروني"
)
FULL_NAME = _names(
    "full name, student name, name, student, vollständiger name, nom complet, nombre completo,"
    "nom, nombre, 姓名, الاسم"
)
FIRST_NAME = _names("first name, given name, forename, vorname, prénom, nombre")
LAST_NAME = _names(
    "last name, surname, family name, nachname, nom de famille, apellidos, apellido, nom, name"
)
GRADE = _names("grade, score, mark, points, bewertung, note, calificación, nota, 成绩, الدرجة")
MAXIMUM = _names("maximum grade, bestwertung, note maximale, calificación máxima, nota máxima")

# The first column of Moodle's grading worksheet. Its number is not a student ID.
PARTICIPANT = re.compile(
    r"(?:participante?|partecipante|teilnehmer\S*?|deelnemer|参与者?|مشارك)\s*([0-9]+)",
    re.IGNORECASE,
)


def find(headings: Sequence[str], names: Iterable[str]) -> list[int]:
    """Return the columns that bear one of `names`, the likeliest first."""
    folded = list(map(fold, headings))
    return [at for name in names for at, heading in enumerate(folded) if heading == name]


def choose(headings: Sequence[str], wanted: str) -> int | None:
    """Find the column that a teacher named: by its heading, or by its number from 1."""
    if found := find(headings, [fold(wanted)]):
        return found[0]
    return int(wanted) - 1 if wanted.isdecimal() and 0 < int(wanted) <= len(headings) else None


def listed(headings: Sequence[str]) -> str:
    return ", ".join(f'"{heading}"' for heading in headings if heading)
