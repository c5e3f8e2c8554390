"""Reads a teacher's SOURCE: one script, a folder of scripts, or a problem-set `.json`."""

from answertree.teaching.source.loading import load
from answertree.teaching.source.model import Source
from answertree.teaching.source.text import read_script

__all__ = ["Source", "load", "read_script"]
