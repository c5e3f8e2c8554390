"""Homework in the browser where a student never loses an answer."""

from answertree.tree import MAX_DEPTH, MAX_SIBLINGS, Node, Suggestion, Tree

__all__ = ["MAX_DEPTH", "MAX_SIBLINGS", "Node", "Suggestion", "Tree"]
