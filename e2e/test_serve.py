"""An author at work, with `answertree serve` running as its own process."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Page, expect

from answertree.files import derive_seed
from e2e.conftest import Traffic
from e2e.student import Student
from tests.disk import write

SCRIPT = """import random
print(f"Variant {random.randint(0, 999)}. Say anything.")
input()
print("First wording")
input()
"""


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return write(tmp_path / "hw", {"a.py": SCRIPT, "assignment.toml": "titel = '<b>x</b>'"})


@pytest.fixture
def address(folder: Path, traffic: Traffic) -> Iterator[str]:
    command = [sys.executable, "-m", "answertree", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            traffic.allowed.append(address)
            yield address
        finally:
            server.terminate()


def test_the_page_follows_each_save_through_faults(page: Page, folder: Path, address: str) -> None:
    author = Student(page, address)
    fault = page.get_by_role("complementary", name="Preview").get_by_role("alert")
    page.goto(f"{address}?id=1")
    expect(fault).to_contain_text("line 1: unknown key `titel`. Did you mean `title`?")

    write(folder, {"assignment.toml": "title = 'Mended'"})
    expect(page.get_by_role("heading", name="Mended")).to_be_visible()
    author.wait().answer(1, 1, "kept")
    expect(author.problem(1)).to_contain_text("First wording")

    write(folder, {"a.py": SCRIPT.replace('"First wording"', "misspelt")})
    expect(author.problem(1)).to_contain_text(re.compile("line 4.*NameError", re.DOTALL))

    write(folder, {"a.py": SCRIPT.replace("First", "Second")})
    expect(author.problem(1)).to_contain_text("Second wording")
    expect(author.field(1, 1)).to_have_value("kept")

    write(folder, {"assignment.toml": "coach = '<b>no</b>'"})
    expect(fault).to_contain_text('must be true or false, without quotes, not "<b>no</b>"')
    expect(author.problem(1)).to_contain_text("Second wording")


@pytest.mark.parametrize("settings", ["title = 'Plain'", "salt = 'x'\nid_pattern = 's[0-9]{7}'"])
def test_the_switcher_shows_the_seed_that_was_asked_for(
    page: Page, folder: Path, address: str, settings: str
) -> None:
    write(folder, {"assignment.toml": settings})
    page.goto(address)
    expect(page.get_by_role("textbox", name="Student ID")).to_be_visible()
    seed = page.get_by_role("textbox", name="Seed")
    seed.fill("7")
    seed.press("Enter")
    problem = Student(page, address).problem(1)
    expect(problem).to_contain_text(f"Variant {Random(7).randint(0, 999)}.")

    page.get_by_role("button", name="Next seed").click()
    expect(problem).to_contain_text(f"Variant {Random(8).randint(0, 999)}.")
    expect(seed).to_have_value("8")


def test_a_save_keeps_the_place_and_names_a_failure_off_screen(page, folder, address) -> None:
    tall = 'print("line\\n" * 60)\ninput()\n'
    write(folder, {"assignment.toml": "salt = 'x'", "a.py": tall, "b.py": tall, "c.py": tall})
    author = Student(page, address)
    page.goto(address)
    page.get_by_role("textbox", name="Student ID").fill("7")
    page.keyboard.press("Enter")
    author.wait()
    expect(page.get_by_role("textbox", name="Seed")).to_have_value(str(derive_seed("7", "x")))

    heading = author.problem(2).get_by_text("Problem 2", exact=True)
    heading.evaluate("heading => scrollBy(0, heading.getBoundingClientRect().top - 200)")
    expect(heading).to_be_in_viewport()
    write(folder, {"a.py": tall.replace("60", "90"), "c.py": "\nmisspelt"})
    fault = page.get_by_role("complementary", name="Preview").get_by_role("alert")
    expect(fault).to_contain_text(re.compile(r'Problem 3.*"c.py", line 2.*NameError'))
    expect(author.problem(1)).to_contain_text("line" * 90)
    expect(fault).to_be_in_viewport()
    expect(heading).to_be_in_viewport()


def test_the_buttons_keep_to_a_pool(page: Page, folder: Path, address: str) -> None:
    write(folder, {"assignment.toml": "pool = 3\nreplace_seeds = { 1 = 40, 2 = 40 }"})
    page.goto(f"{address}?id=seed-3")
    seed = page.get_by_role("textbox", name="Seed")
    expect(seed).to_have_value("3")
    for expected in (40, 3):
        page.get_by_role("button", name="Next seed").click()
        expect(seed).to_have_value(str(expected))
        question = f"Variant {Random(expected).randint(0, 999)}."
        expect(Student(page, address).problem(1)).to_contain_text(question)
