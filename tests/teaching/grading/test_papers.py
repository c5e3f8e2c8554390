import pytest

from answertree.files import derive_seed
from answertree.teaching.grading.papers import Ungradable, read_paper
from tests.teaching.grading.making import HOMEWORK, SUM, entry, file_of, ours


def paper(*entries, **options):
    return read_paper(file_of(*entries), HOMEWORK, **options)


def answers(paper):
    return {task.problem: task.answers for task in paper.tasks}


def notes(paper):
    return " ".join(("FLAG " if note.flag else "") + note.text for note in paper.notes)


def test_problems_pair_by_id_in_any_order_and_older_ones_by_position():
    expected = {0: ("1",), 1: ("yes",)}
    assert answers(paper(ours("word", "yes"), ours("sum", "1"))) == expected
    assert answers(paper(entry("1"), entry("yes"))) == expected


def test_the_tree_and_the_code_in_a_file_play_no_part():
    tree = {"nodes": [{"inputIndex": 0, "value": "2", "active": True, "children": []}]}
    plain = paper(ours("sum", "1"), ours("word"))
    assert (
        paper(ours("sum", "1", answerTree=tree, code="pass"), ours("word", answerTree=7)) == plain
    )
    assert plain.notes == ()


def test_fewer_and_more_problems_are_noted():
    assert notes(paper(entry("1"))) == "Not in the file, and so scored 0: problem 2."
    assert "1 problem that is not in this" in notes(paper(entry("1"), entry(), entry()))


def test_answers_to_a_renamed_problem_are_flagged_and_a_dropped_one_is_not():
    assert 'FLAG Its answers to "old"' in notes(paper(ours("sum", "1"), ours("old", "yes")))
    assert "FLAG" not in notes(paper(ours("sum", "1"), ours("word"), ours("old", "yes")))


def test_another_assignments_file_is_refused():
    with pytest.raises(Ungradable, match='"week-2", not to "hw"'):
        paper(ours("sum", "1", assignmentId="week-2"))
    with pytest.raises(Ungradable, match="It has: limits"):
        paper(ours("limits", "1"))


def test_an_older_file_can_show_that_it_is_another_assignments_only_by_its_scripts():
    assert notes(paper(entry("1", code=SUM), entry())) == ""
    assert "FLAG Its scripts are unlike" in notes(paper(entry("1", code="a\nb\nc\nd\n"), entry()))


def test_stand_in_ids_pair_by_position():
    found = paper(ours("a", "1", assignmentId="x"), ours("b", "yes"), anonymous=True)
    assert answers(found) == {0: ("1",), 1: ("yes",)}


@pytest.mark.parametrize(
    ("written", "student", "seed"),
    [(130, "130", 130), ("00130", "00130", 130), ("s130", "s130", derive_seed("s130"))],
)
def test_an_older_files_seed_is_its_id_as_written(written, student, seed):
    claim = paper(entry("1", seed=written)).claim
    assert (claim.student, claim.seeds) == (student, (seed,))


def test_seeds_that_differ_are_flagged_and_the_last_does_not_name_the_file():
    found = paper(entry("1"), entry("yes", seed="131"))
    assert found.claim.student == "130"
    assert [task.seed for task in found.tasks] == [130, 131]
    assert "FLAG Its seeds differ: most are 130, but problem 2 has 131" in notes(found)


def test_a_missing_seed_comes_from_the_id_or_the_file_is_refused():
    assert paper(ours("sum", "1", seed=None)).tasks[0].seed == 130
    with pytest.raises(Ungradable, match="no seed"):
        paper(entry("1", seed=None))


def test_pending_events_do_not_count_and_are_flagged():
    found = paper(ours("sum", pendingEvents=[{"type": "commit", "text": "1"}]), ours("word"))
    assert answers(found) == {0: (), 1: ()}
    assert "FLAG It holds changes" in notes(found)
