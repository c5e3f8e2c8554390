"""Reads a teacher's SOURCE: one script, a folder of scripts, a problem set or a course."""

from answertree.teaching.source.course import is_course, load_course
from answertree.teaching.source.loading import load, load_any
from answertree.teaching.source.model import Course, Member, Source
from answertree.teaching.source.text import read_script

__all__ = [
    "Course",
    "Member",
    "Source",
    "is_course",
    "load",
    "load_any",
    "load_course",
    "read_script",
]
