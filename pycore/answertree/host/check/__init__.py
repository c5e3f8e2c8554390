"""Spreads `answertree.checking` over child processes, and reports what it finds."""
