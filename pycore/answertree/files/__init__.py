"""Saved files and assignments, in and out."""

from answertree.files.assignment import (
    Assignment,
    Problem,
    for_students,
    from_manifest,
    to_manifest,
)
from answertree.files.drafts import fingerprint
from answertree.files.reading import read_problems, read_saved
from answertree.files.saved import (
    FORMAT_VERSION,
    Best,
    Draft,
    Question,
    Rival,
    SavedFile,
    SavedInput,
    SavedProblem,
    pair,
)
from answertree.files.seeds import derive_seed, id_key, normal_id, pool_seeds, tidy_id, variant_key
from answertree.files.text import MAX_FILE_BYTES, BadFile, decode, decode_text, parse_json
from answertree.files.writing import problem_json, write_saved

__all__ = [
    "FORMAT_VERSION",
    "MAX_FILE_BYTES",
    "Assignment",
    "BadFile",
    "Best",
    "Draft",
    "Problem",
    "Question",
    "Rival",
    "SavedFile",
    "SavedInput",
    "SavedProblem",
    "decode",
    "decode_text",
    "derive_seed",
    "fingerprint",
    "for_students",
    "from_manifest",
    "id_key",
    "normal_id",
    "pair",
    "parse_json",
    "pool_seeds",
    "problem_json",
    "read_problems",
    "read_saved",
    "tidy_id",
    "to_manifest",
    "variant_key",
    "write_saved",
]
