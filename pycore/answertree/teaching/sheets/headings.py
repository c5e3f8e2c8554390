"""What the columns of a class list are called. Each list has its likeliest names first."""

import unicodedata
from collections.abc import Iterable, Sequence


def fold(heading: str) -> str:
    """Drop case, accents, spaces and punctuation.

    >>> fold("Numéro d'étudiant"), fold("STUDENT_ID")
    ('numerodetudiant', 'studentid')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def names(listed: str) -> tuple[str, ...]:
    return tuple(map(fold, listed.split(",")))


STUDENT_ID = names(
    "student id, sis user id, id number, student number, student no, student nr, student id number,"
    "matriculation number, registration number, roll number, roll no, candidate number, sid,"
    "matrikelnummer, matrikelnr, id-nummer, numéro d'étudiant, numéro étudiant, matricule,"
    "numéro d'identification, número de id, matrícula, studentnummer, 学号, الرقم الجامعي,"
    "org defined id, número id, id zenbakia, codice identificativo, idナンバ, id 번호, id numeris,"
    "nummer (id), número de identificação (id), număr id, id numarası, αναγνωριστικός αριθμός,"
    "индивидуальный номер, індивідуальний номер, رقم المُعرَّف, آئی ڈی نمبر, id"
)
LOGIN = names(
    "sis login id, username, login, login id, user id, netid, anmeldename, benutzername,"
    "nom d'utilisateur, nombre de usuario, 用户名"
)
EMAIL = names(
    "email address, email, mail, student email, e-mail-adresse, adresse de courriel, courriel,"
    "dirección de correo, correo, correo electrónico, 电子邮件, 邮箱, البريد الإلكتروني"
)
ANY_ID = (*STUDENT_ID, *LOGIN, *EMAIL)
FULL_NAME = names(
    "full name, student name, name, student, vollständiger name, nom complet, nombre completo,"
    "nome completo, volledige naam, nom, nombre, nome, 姓名, 全名, الاسم"
)
FIRST_NAME = names("first name, given name, forename, vorname, prénom, nombre")
LAST_NAME = names(
    "last name, surname, family name, nachname, nom de famille, apellidos, apellido, nom, name"
)
GRADE = names("grade, score, mark, points, bewertung, note, calificación, nota, 成绩, الدرجة")
MAXIMUM = names("maximum grade, bestwertung, note maximale, calificación máxima, nota máxima")


def find(headings: Sequence[str], wanted: Iterable[str]) -> list[int]:
    """Return the columns that bear a `wanted` name, the likeliest first."""
    folded = list(map(fold, headings))
    return [at for name in wanted for at, heading in enumerate(folded) if heading == name]


def choose(headings: Sequence[str], wanted: str) -> int | None:
    """Find the column that a teacher named: by its heading, or by its number from 1."""
    if wanted in headings:  # folded, "HW 1.1" and "HW 11" are one
        return headings.index(wanted)
    if found := find(headings, [fold(wanted)]):
        return found[0]
    return int(wanted) - 1 if wanted.isdecimal() and 0 < int(wanted) <= len(headings) else None


def listed(headings: Sequence[str]) -> str:
    return ", ".join(f'"{heading}"' for heading in headings if heading)
