"""The tree against a model too simple to share its faults: a flat dictionary of paths."""

import copy

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from answertree import MAX_SIBLINGS, Tree
from answertree.files import SavedInput, SavedProblem, read_saved, write_saved

DEPTH = 3
values = st.sampled_from("abcd")
depths = st.integers(0, DEPTH - 1)


class Model:
    def __init__(self):
        self.used = {(): 0}  # every path there is, in the order first tried
        self.resume = {}  # path to the answer that comes back below it

    def path(self, start=()):
        return self.path((*start, self.resume[start])) if start in self.resume else start

    def siblings(self, above):
        return [path for path in self.used if path and path[:-1] == above]

    def activate(self, path):
        for depth in range(len(path)):
            self.used.setdefault(path[: depth + 1], 0)
            self.resume[path[:depth]] = path[depth]

    def touch(self, at):
        path = self.path()
        self.used.update({path[:depth]: at for depth in range(len(path) + 1)})

    def make_room(self, above):
        siblings = self.siblings(above)
        if len(siblings) >= MAX_SIBLINGS:
            idle = [path for path in siblings if path[-1] != self.resume.get(above)]
            gone = min(idle, key=self.used.get)
            for store in (self.used, self.resume):
                for path in [path for path in store if path[: len(gone)] == gone]:
                    del store[path]

    def commit(self, above, value, at, below=()):
        before = self.path()
        if (*above, value) not in self.used:
            self.make_room(above)
        self.activate((*above, value, *below))
        if self.path() != before:
            self.touch(at)

    def merge(self, other, path):
        for known, used in other.used.items():
            if used > self.used.get(known, -1):
                self.used[known] = used
                self.resume.pop(known, None)
                if known in other.resume:
                    self.resume[known] = other.resume[known]
        self.activate(path)
        self.resume.pop(path, None)


def flatten(node, path=()):
    yield path, node
    for child in node.children:
        yield from flatten(child, (*path, child.value))


class TreeMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tree, self.model = Tree(), Model()
        self.other_tree, self.other_model = Tree(), Model()
        self.now = 0

    def field(self, depth):
        self.now += 1
        return self.tree.path[:depth]

    @rule(depth=depths, value=values)
    def commit(self, depth, value):
        above = self.field(depth)
        self.tree = self.tree.commit(above, value, "q", at=self.now)
        self.model.commit(above, value, self.now)

    @rule(depth=depths, count=st.sampled_from([7, MAX_SIBLINGS]))
    def try_many(self, depth, count):
        above = self.tree.path[:depth]
        limit = max(MAX_SIBLINGS, len(self.tree.siblings(above)))
        for _ in range(count):
            self.commit(len(above), f"n{self.now}")
        assert len(self.tree.siblings(above)) <= limit

    @rule(depth=depths, by=st.sampled_from([-1, 1]))
    def step(self, depth, by):
        above = self.field(depth)
        self.tree = self.tree.step(above, by, at=self.now)
        if tried := [path[-1] for path in self.model.siblings(above)]:
            if above in self.model.resume:
                value = tried[(tried.index(self.model.resume[above]) + by) % len(tried)]
            else:
                value = tried[0 if by > 0 else -1]
            self.model.commit(above, value, self.now)

    @rule(depth=depths)
    def clear(self, depth):
        above = self.field(depth)
        self.tree = self.tree.follow(above, at=self.now)
        if self.model.resume.pop(above, None) is not None:
            self.model.touch(self.now)

    @rule(depth=depths, choice=st.integers(0, 50))
    def take_a_suggestion(self, depth, choice):
        above = self.field(depth)
        level = [path for path in self.model.used if len(path) == len(above) + 1]
        sources = {}
        for path in sorted(level, key=lambda path: (path[:-1] != above, -self.model.used[path])):
            sources.setdefault(path[-1], path)
        assert [each.node.value for each in self.tree.suggestions(above, "q")] == list(sources)
        if sources:
            value = list(sources)[choice % len(sources)]
            below = self.model.path(sources[value])[len(above) + 1 :]
            self.tree = self.tree.take(above, value, "q", at=self.now)
            self.model.commit(above, value, self.now, below)

    @rule()
    def go_to_the_other_tab(self):
        self.tree, self.other_tree = self.other_tree, self.tree
        self.model, self.other_model = self.other_model, self.model

    @rule(keep_active=st.booleans())
    def merge(self, keep_active):
        mine, theirs = self.model, copy.deepcopy(self.other_model)
        follows = not mine.path() if keep_active else theirs.used[()] > mine.used[()]
        mine.merge(theirs, (theirs if follows else mine).path())
        self.tree = self.tree.merge(self.other_tree, keep_active=keep_active)
        assert self.tree.merge(self.other_tree, keep_active=keep_active) is self.tree

    @rule()
    def save_and_open(self):
        inputs = tuple(SavedInput(value) for value in self.tree.path)
        saved = read_saved(write_saved([SavedProblem(inputs=inputs, tree=self.tree)]))
        assert (saved.problems[0].tree, saved.notices) == (self.tree, ())
        self.tree = saved.problems[0].tree

    @invariant()
    def holds_just_what_the_model_holds(self):
        nodes = dict(flatten(self.tree.root))
        assert nodes.keys() == self.model.used.keys()
        assert self.tree.path == self.model.path()
        for path, node in nodes.items():
            assert (node.resumed and node.resumed.value) == self.model.resume.get(path)


TestTree = TreeMachine.TestCase
TestTree.settings = settings(max_examples=120, stateful_step_count=40)
