"""What the teacher's desk can be asked, a module to each area. `teaching.port` routes to them.

An area has a table, `OPERATIONS`, of functions that take the `Desk` and then the request's other
keys by name. Each returns JSON or dataclasses, or is a generator of `Rounds` that ends with those.
"""

from answertree.teaching.desk.context import Desk

__all__ = ["Desk"]
