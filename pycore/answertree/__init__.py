"""Homework in the browser where a student never loses an answer."""
