"""Reads a teacher's SOURCE: one script, a folder of scripts, or a problem-set `.json`."""

from answertree.host.source.loading import load
from answertree.host.source.model import Source
from answertree.host.source.text import read_script

__all__ = ["Source", "load", "read_script"]
