"""Shows where the time goes in the visits that startup.py times.

    python -m bench.startup_profile

It traces one first visit and one return, and lists each step that the page marks, and then the
processor time of the browser's threads. Tracing slows everything a little.
"""

import json
import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserType, sync_playwright

from bench.startup import LINK_BITS_PER_SECOND, STUDENT, WRONG, browser, serve_sites, settle, visit
from e2e.hosting import Host

MARK = "answertree:"
CATEGORIES = ["toplevel", "blink.user_timing", "v8.wasm"]
THREADS = {"CrRendererMain": "page", "DedicatedWorker thread": "worker"}
OPTIMISING = "wasm.TopTierCompilation"

Event = dict[str, Any]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host, right = serve_sites(Path(scratch))
        profile = Path(scratch, "profile")
        for title, stored, answer in (("First visit", "", WRONG), ("Return visit", WRONG, right)):
            print(f"## {title}\n")
            print_profile(trace(playwright.chromium, host, profile, stored, answer))


def trace(
    chromium: BrowserType, host: Host, profile: Path, stored: str, answer: str
) -> list[Event]:
    host.bits_per_second = LINK_BITS_PER_SECOND
    with browser(chromium, profile) as page:
        whole = page.context.browser
        assert whole is not None
        whole.start_tracing(page=page, categories=CATEGORIES)
        visit(page, f"{host.origin}/ours/?id={STUDENT}", stored=stored, answer=answer)
        events: list[Event] = json.loads(whole.stop_tracing())["traceEvents"]
        settle(page, host, "ours")
    return sorted(events, key=lambda event: event["ts"])


def print_profile(events: list[Event]) -> None:
    names = {(e["pid"], e["tid"]): e["args"]["name"] for e in events if e["name"] == "thread_name"}
    marks = [event for event in events if event["name"].startswith(MARK)]
    start = marks[0]["ts"] - 1000 * marks[0]["args"]["data"]["startTime"]
    end = next(mark["ts"] for mark in marks if mark["name"] == f"{MARK}answer checked")
    spans = [event for event in events if "tdur" in event and start <= event["ts"] <= end]

    print("| step | thread | done at | its thread's processor time since the step before |")
    print("| --- | --- | --- | --- |")
    clocks: dict[str, float] = {}  # each thread's own, in microseconds
    for mark in (mark for mark in marks if mark["ts"] <= end):
        thread = THREADS[names[mark["pid"], mark["tid"]]]
        began = next(span["tts"] for span in spans if span["tid"] == mark["tid"])
        spent = mark["tts"] - clocks.get(thread, began if thread == "page" else 0)
        clocks[thread] = mark["tts"]
        step, at = mark["name"].removeprefix(MARK), mark["ts"] - start
        print(f"| {step} | {thread} | {at / 1000:.0f} ms | {spent / 1000:.0f} ms |")

    busy = processor_time(spans, names, marks[0]["pid"])
    print("\n| until the answer is checked | processor time |\n| --- | --- |")
    for who, spent in (*busy.most_common(), ("all", busy.total())):
        print(f"| {who} | {spent / 1000:.0f} ms |")
    print(f"| what {os.cpu_count()} cores had | {(end - start) * os.cpu_count() / 1000:.0f} ms |\n")


def processor_time(
    spans: list[Event], names: dict[tuple[int, int], str], page_process: int
) -> Counter[str]:
    by_thread = defaultdict(list)
    for span in spans:
        by_thread[span["pid"], span["tid"]].append(span)
    busy: Counter[str] = Counter()
    for thread, own in by_thread.items():
        optimising = sum(span["tdur"] for span in own if span["name"] == OPTIMISING)
        spent = max(span["tts"] + span["tdur"] for span in own) - own[0]["tts"]
        who = THREADS.get(names.get(thread, ""), "other threads of the page's process")
        busy[who if thread[0] == page_process else "the browser's other processes"] += (
            spent - optimising
        )
        busy["optimising WebAssembly in the background"] += optimising
    return busy


if __name__ == "__main__":
    main()
