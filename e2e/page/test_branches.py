"""The answer tree, as a student meets it."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from e2e.page.scripts import CHAIN, MATRIX, ONE_ANSWER
from e2e.student import Student, answers_in


def test_changing_an_answer_keeps_the_old_branch_and_going_back_restores_it(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2", "a3")
    student.answer(1, 1, "b")
    student.expect_answers(1, "b", "")
    expect(student.part(1, 1)).to_contain_text("1 previous attempt (also tried: a)")
    student.answer(1, 2, "b2")

    student.click(1, 1, "Previous answer")
    student.expect_answers(1, "a", "a2", "a3")
    student.click(1, 1, "Next answer")
    student.expect_answers(1, "b", "b2", "")
    student.click(1, 1, "a")
    student.expect_answers(1, "a", "a2", "a3")
    student.answer(1, 1, "b")
    student.expect_answers(1, "b", "b2", "")

    (saved,) = student.download()
    assert answers_in([saved]) == [["b", "b2"]]
    old, new = saved["answerTree"]["nodes"]
    assert (old["value"], old["active"], new["value"], new["active"]) == ("a", False, "b", True)
    assert old["children"][0]["children"][0]["value"] == "a3"


def test_tab_takes_a_suggestion_from_another_branch_with_what_is_below_it(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2", "a3")
    student.answer(1, 1, "b")
    field = student.field(1, 2)
    expect(field).to_have_attribute("placeholder", "a2")
    expect(student.part(1, 2)).to_contain_text(
        "Suggestion: a2 (from previous attempt) · You gave it after a."
    )

    field.press("Tab")
    student.wait().expect_answers(1, "b", "a2", "a3")
    expect(field).to_be_focused()
    student.click(1, 1, "a")
    student.expect_answers(1, "a", "a2", "a3")


def test_kept_work_looks_kept_and_a_better_branch_is_offered(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2", "a3")
    student.answer(1, 1, "no")
    student.expect_answers(1, "no")
    expect(student.part(1, 1).get_by_role("status")).to_contain_text("Anything but that.")
    expect(student.part(1, 1)).to_contain_text("2 later answers kept under a")
    student.click(1, 1, "Go back to a")
    student.expect_answers(1, "a", "a2", "a3")

    student.answer(1, 3, "no")
    summary = student.page.get_by_role("region", name="Your work")
    expect(summary).to_contain_text("Partly right, 50%")
    expect(summary).to_contain_text("Earlier answers scored 100%: a → a2 → a3")
    expect(summary).to_contain_text("hand it in")
    student.button("Restore them").click()
    student.wait().expect_answers(1, "a", "a2", "a3")
    expect(summary).to_contain_text("Correct")

    student.button("Clear this problem").click()
    student.wait().expect_answers(1, "")
    student.click(1, 1, "a")
    student.expect_answers(1, "a", "a2", "a3")


def test_a_file_without_a_tree_opens_and_grades_the_same(page, new_context, publish, tmp_path):
    site = publish({"p1.py": CHAIN, "p2.py": ONE_ANSWER})
    student = Student(page, site.url).start()
    student.answer_all(1, "a", "a2", "a3")
    student.answer_all(1, "b", "b2", "no")
    student.answer(2, 1, "4")
    with_tree = student.download()
    without = [{key: problem[key] for key in ("code", "seed", "inputs")} for problem in with_tree]

    def scores(saved):
        (tmp_path / "130.json").write_text(json.dumps(saved))
        command = ["answertree", "grade", str(site.source), str(tmp_path / "130.json"), "--json"]
        graded = subprocess.run([sys.executable, "-m", *command], capture_output=True, check=True)
        return json.loads(graded.stdout)["students"][0]["scores"]

    assert scores(with_tree) == scores(without) == [0.5, 1]

    elsewhere = Student(new_context().new_page(), site.url).start()
    elsewhere.open(without)
    elsewhere.expect_answers(1, "b", "b2", "no")
    elsewhere.answer(1, 1, "c")
    elsewhere.click(1, 1, "Previous answer")
    elsewhere.expect_answers(1, "b", "b2", "no")


def test_a_hundred_changes_leave_twenty_siblings_in_under_ten_kilobytes(work_on):
    student = work_on(MATRIX)
    # Two hundred round trips through Playwright would take a minute.
    student.page.evaluate("""async () => {
      const problem = document.querySelector("section[aria-busy]");
      async function answer(index, text) {
        const field = problem.querySelectorAll("input, textarea")[index];
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        while (problem.ariaBusy === "true") await new Promise((go) => setTimeout(go, 2));
      }
      for (let n = 1; n <= 100; n++) {
        await answer(0, `${n}`);
        await answer(1, `${n} -7/13 2; 0 ${n} 1; 4 5 6`);
      }
    }""")
    expect(student.part(1, 1)).to_contain_text("19 previous attempts")
    expect(student.part(1, 1)).to_contain_text("will drop 81 and the later answer under it")
    tree = student.download()[0]["answerTree"]
    assert [node["value"] for node in tree["nodes"]] == [str(n) for n in range(81, 101)]
    assert all(len(node["children"]) == 1 for node in tree["nodes"])
    assert len(json.dumps(tree)) < 10_000

    student.field(1, 1).fill("101")  # its commit must spare the answer that is clicked
    student.click(1, 1, "81")
    student.expect_answers(1, "81", "[81 -7/13 2; 0 81 1; 4 5 6]")


def test_a_reload_loses_nothing_drafts_included(work_on):
    student = work_on(CHAIN, MATRIX)
    student.answer_all(1, "a", "a2", "a3")
    student.answer_all(1, "b", "b2")
    student.answer_all(2, "1", "1 2; 3")
    student.field(1, 3).press_sequentially("half typ")

    student.reload()
    student.expect_answers(1, "b", "b2", "half typ")
    student.expect_answers(2, "1", "1 2; 3")
    student.reload()
    student.click(1, 1, "a")
    student.expect_answers(1, "a", "a2", "a3")
    student.click(1, 1, "b")
    student.expect_answers(1, "b", "b2", "half typ")
    assert answers_in(student.download()) == [["b", "b2", "half typ"], ["1"]]
