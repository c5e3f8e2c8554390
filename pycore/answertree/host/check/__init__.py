"""Spreads `answertree.teaching.checking` over child processes, and reports what it finds."""
