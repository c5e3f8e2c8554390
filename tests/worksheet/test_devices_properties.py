"""Two devices with two tabs each, wrong clocks, files between them, and crashes at any moment.

`Page` does what core.js and journal.js do. The model knows only what the student typed and saw.
"""

import base64
import json
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from answertree.files import read_saved, to_manifest
from answertree.worksheet import Port
from tests.worksheet.driver import assignment_of

MANIFEST = to_manifest(assignment_of("for _ in range(3): input()  #matrix", coach=False))
DAY = 86_400_000
NAMES = count()

pages = st.tuples(st.integers(0, 1), st.integers(0, 1))
depths = st.integers(0, 2)


class Device:
    def __init__(self, clock):
        self.clock = clock
        self.local, self.disk = {}, {}  # texts by tab and name
        self.flushed = {}  # as much of `local` as the browser has written out
        self.answers, self.drafts = set(), set()  # that must be here
        self.download = None
        self.pages = []

    def put(self, key, text):
        for store in (self.local, self.disk):
            store.pop(key, None)
            store |= {key: text} if text else {}


class Page:
    def __init__(self, device):
        self.device, self.tab = device, f"tab{next(NAMES)}"
        self.log, self.spent, self.seq, self.at = [], [], 0, 0
        self.port, self.reply = Port(), None

    def ask(self, op, **request):
        reply = json.loads(self.port.handle(json.dumps({"op": op, **request})))
        if "gathered" in reply:
            assert not reply["gathered"]["damaged"]
            self.spent = [request["stored"][at] for at in reply["gathered"]["spent"]]
        if keep := reply.get("keep"):
            self.log = [event for event in self.log if event["seq"] > keep["applied"]]
            self.device.put((self.tab, "state"), keep["state"])
            self.device.put((self.tab, "log"), self.log and json.dumps(self.log))
            for entry in self.spent:
                self.device.put((entry["tab"], entry["name"]), None)
        if "view" in reply:
            self.reply = reply
            if reply["run"]:
                self.ask("run", key=reply["run"]["key"])
        return reply

    def stored(self):
        live = {page.tab for page in self.device.pages}
        found = sorted({*self.device.local.items(), *self.device.disk.items()})
        return [
            {"address": "/", "tab": tab, "name": name, "text": text, "live": tab in live}
            for (tab, name), text in found
        ]

    def start(self):
        self.port = Port()
        who = {"student": "130", "address": "/", "tab": self.tab}
        self.ask("open", assignment=MANIFEST, stored=self.stored(), **who)

    def gather(self):
        return self.ask("gather", stored=[e for e in self.stored() if e["tab"] != self.tab])

    def now(self):
        self.device.clock += 1000
        self.at = max(self.device.clock, self.at + 1)
        return self.at

    def emit(self, kind, **details):
        self.seq += 1
        event = {"type": kind, "tab": self.tab, "seq": self.seq, "at": self.now(), **details}
        self.log.append(event)
        self.device.put((self.tab, "log"), json.dumps(self.log))
        self.ask("events", events=[event])

    @property
    def problem(self):
        return self.reply["view"]["problems"][0]

    def part(self, depth):
        return self.problem["parts"][min(depth, len(self.problem["parts"]) - 1)]

    def file(self):
        return self.ask("download")["file"]


class Work:
    """What a file holds, in plain sets."""

    def __init__(self, text):
        [problem] = read_saved(text).problems
        self.text, self.path = text, problem.answers
        self.answers = set(paths_below(problem.tree.root, ()))
        self.drafts = {draft.text for _, draft in (*problem.drafts.items(), *problem.stranded)}
        self.offers = [rival.answers for rival in problem.rivals]

    @property
    def content(self):
        return self.path, self.answers, self.drafts


def paths_below(node, above):
    for child in node.children:
        yield (*above, child.value)
        yield from paths_below(child, (*above, child.value))


class TwoDevices(RuleBasedStateMachine):
    @initialize(skew=st.sampled_from([-30 * DAY, -5000, 0, 5000, 30 * DAY]))
    def set_clocks(self, skew):
        self.devices = [Device(1000 * DAY), Device(1000 * DAY + skew)]
        self.files = []
        self.typed = count()
        self.finished = set()  # drafts that the student saw, and typed over or discarded
        for device in self.devices:
            device.pages = [Page(device), Page(device)]
            for page in device.pages:
                page.start()

    def page(self, which):
        return self.devices[which[0]].pages[which[1]]

    @rule(which=pages, depth=depths, value=st.integers(1, 3))
    def answer(self, which, depth, value):
        page = self.page(which)
        part = page.part(depth)
        self.finished.add(part["text"])
        page.emit("commit", problem="p1", place=part["place"], text=str(value), explicit=True)
        path = (*part["place"]["above"], f"[[[{value}]]]")
        assert Work(page.file()).path[: len(path)] == path
        page.device.answers.add(path)

    @rule(which=pages, depth=depths)
    def type_half_an_answer(self, which, depth):
        page, text = self.page(which), f"[{next(self.typed)}, "
        part = page.part(depth)
        self.finished.add(part["text"])
        page.emit("draft", problem="p1", place=part["place"], text=text)
        page.device.drafts.add(text)

    @rule(which=pages, depth=depths)
    def go_back(self, which, depth):
        page = self.page(which)
        page.emit("step", problem="p1", place=page.part(depth)["place"], by=-1)

    @rule(which=pages, take=st.booleans())
    def choose(self, which, take):
        page = self.page(which)
        for rival in page.problem["rivals"][:1]:
            if take:
                page.emit("restore", problem="p1", answers=rival["answers"])
            else:
                page.emit("discard", problem="p1", key=rival["key"])
            assert rival not in page.problem["rivals"]
        for draft in page.problem["stranded"][:1]:
            self.finished |= set() if take else {draft["text"]}
            page.emit("recover" if take else "discard", problem="p1", key=draft["key"])
            assert (page.part(draft["number"] - 1)["text"] == draft["text"]) == take

    @rule(which=pages)
    def pause(self, which):
        self.page(which).ask("save")
        self.page(which).device.flushed = dict(self.page(which).device.local)

    @rule(which=pages)
    def hear_the_other_tab(self, which):
        self.page(which).gather()

    @rule(which=pages)
    def lose_the_worker(self, which):
        self.page(which).start()

    @rule(which=pages)
    def close_the_tab(self, which):
        device = self.devices[which[0]]
        device.pages[which[1]] = Page(device)
        self.page(which).start()

    @rule(number=st.integers(0, 1), fate=st.sampled_from(["killed", "no local", "no disk"]))
    def crash(self, number, fate):
        device = self.devices[number]
        device.local = {"killed": dict(device.flushed), "no local": {}}.get(fate, device.local)
        device.disk = {} if fate == "no disk" else device.disk
        device.pages = [Page(device), Page(device)]
        for page in device.pages:
            page.start()
            page.ask("save")

    @rule(number=st.integers(0, 1), by=st.sampled_from([-DAY, DAY]))
    def set_the_clock(self, number, by):
        self.devices[number].clock += by

    @rule(which=pages)
    def download(self, which):
        page = self.page(which)
        page.emit("settle")
        page.gather()
        reply = page.ask("download")
        page.emit("filed", key=reply["content"])
        work = page.device.download = Work(reply["file"])
        shown = [part["answer"]["text"] for part in page.problem["parts"] if part["answer"]]
        assert list(work.path) == [f"[[{text}]]" for text in shown]
        assert page.reply["keeping"]["file"] == ("filed" if any(work.content) else "empty")
        self.files.append(work)

    @precondition(lambda self: self.files)
    @rule(which=pages, back=st.integers(1, 3))
    def open_a_file(self, which, back):
        page, theirs = self.page(which), self.files[-min(back, len(self.files))]
        mine, chosen = Work(page.file()), page.device.answers.copy()
        data = base64.b64encode(theirs.text.encode()).decode()
        assert page.ask("import", file=data, at=page.now())["opened"]
        after = Work(page.file())
        page.device.answers = chosen | theirs.answers
        page.device.drafts |= theirs.drafts
        if theirs.answers > mine.answers:
            assert after.path == theirs.path, "work carried on from a file"
        elif mine.answers > theirs.answers:
            assert after.path == mine.path, "an old file"
        else:
            assert after.path in (mine.path, theirs.path)
        if not (theirs.answers <= mine.answers or mine.answers <= theirs.answers):
            shown = [after.path, *(tuple(rival["answers"]) for rival in page.problem["rivals"])]
            for path in (mine.path, theirs.path):
                assert any(each[: len(path)] == path for each in shown), "a conflict"
        once = page.file()
        page.ask("import", file=data, at=page.now())
        assert page.file() == once, "opened again"

    @rule(home=pages, depth=depths, looks_back=st.booleans())
    def carry_on_at_the_other_device(self, home, depth, looks_back):
        """A whole round trip, which single steps seldom make by chance."""
        away = (1 - home[0], home[1])
        self.download(home)
        self.open_a_file(away, 1)
        self.answer(away, depth, 4 + next(self.typed))
        self.download(away)
        if looks_back:
            self.go_back(home, 0)
        self.open_a_file(home, 1)

    @rule(number=st.integers(0, 1))
    def leave_the_tabs_alone(self, number):
        one, other = self.devices[number].pages
        other.ask("save")
        writes = ["keep" in page.gather() for page in (one, other) * 3]
        assert writes[-2:] == [False, False]
        assert Work(one.file()).content == Work(other.file()).content

    @invariant()
    def nothing_is_lost(self):
        for device in self.devices:
            visitor = Page(device)
            visitor.start()
            found = Work(visitor.file())
            assert found.answers >= device.answers
            assert found.drafts >= device.drafts - self.finished

    @invariant()
    def up_to_date_is_never_false(self):
        for page in (page for device in self.devices for page in device.pages):
            if page.reply["keeping"]["file"] == "filed":
                assert Work(page.file()).content in [work.content for work in self.files]
        for device in self.devices:
            visitor = Page(device)
            visitor.start()
            if visitor.reply["keeping"]["file"] == "filed":
                assert Work(visitor.file()).content == device.download.content


TestTwoDevices = TwoDevices.TestCase
# Shrinking a failure here takes many minutes, and the steps that led to it are printed anyway.
TestTwoDevices.settings = settings(max_examples=30, stateful_step_count=30, phases=[Phase.generate])
