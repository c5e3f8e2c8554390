"""Graphs and diagrams as SVG, drawn afresh in every run.

figure    `plot` itself, which lays the drawing out; `window` chooses what it shows
shapes    what a plot can hold, made by `curves`, `diagrams` and `charts`
tracing   from a function to the lines that follow it
axes      the grid and its numbers
canvas    coordinates to markup, clipping, and room for labels
"""

from answertree.author.plotting.figure import Figure, plot

__all__ = ["Figure", "plot"]
