import json

import pytest

from answertree.files import (
    MAX_FILE_BYTES,
    BadFile,
    derive_seed,
    pair,
    read_saved,
    variant_key,
    write_saved,
)
from tests.worksheet.driver import assignment_of

INPUTS = [
    {"id": 0, "value": "2", "type": "", "ready": True, "context": "d = input()"},
    {"id": 1, "value": '[[["2",6]]]', "type": "matrixlist", "ready": True, "context": "m"},
]
ANSWERS = ("2", "[[[2,6]]]")


def file(**keys):
    return json.dumps([{"code": "λ", "seed": "130", "inputs": INPUTS, **keys}], ensure_ascii=False)


def node(value, *children, active=False, **keys):
    return {"value": value, "active": active, "children": list(children), **keys}


def only(data):
    [problem] = read_saved(data).problems
    return problem


def tried(tree, *above):
    return [each.value for each in tree.siblings(above)]


def test_a_file_without_a_tree_has_its_answers_as_the_only_branch():
    problem = only(file())
    assert (problem.seed, problem.answers, problem.tree.path) == (130, ANSWERS, ANSWERS)


def test_another_tools_tree_resumes_its_branches_and_suggests_from_them():
    nodes = [node("2", node("[[[2,6]]]", active=True), active=True), node("3", node('[[["3",4]]]'))]
    problem = only(file(answerTree={"nodes": nodes}))
    assert problem.tree.step([], 1, at=1).path == ("3", "[[[3,4]]]")
    assert len(problem.tree.suggestions(["4"], problem.inputs[1].question.key)) == 2


def test_the_earlier_shape_is_read_with_siblings_at_any_level():
    below = {"1": {"value": "[[[2,6]]]", "children": {}, "siblings": [{"value": "[[[1]]]"}]}}
    other = {"value": "3", "children": {"1": {"value": "[[[3,4]]]"}}, "siblings": [{"value": "4"}]}
    tree = only(file(answerTree={"0": {"value": "2", "children": below, "siblings": [other]}})).tree
    assert (tree.path, tried(tree)) == (ANSWERS, ["2", "3", "4"])
    assert tried(tree, "2") == ["[[[2,6]]]", "[[[1]]]"]
    assert tree.commit([], "3", at=1).path == ("3", "[[[3,4]]]")


def test_inputs_win_over_a_tree_that_disagrees_and_evict_nothing():
    nodes = [node(f"n{number}", active=number == 0) for number in range(20)]
    tree = only(file(answerTree={"nodes": nodes})).tree
    assert (tree.path, len(tried(tree))) == (ANSWERS, 21)


def test_two_spellings_of_one_answer_become_one_node_with_the_work_of_both():
    twins = [node("[[[2,6]]]", node("x")), node('[[["2","6"]]]', node("y"), active=True)]
    tree = only(file(answerTree={"nodes": [node("2", *twins, active=True)]})).tree
    assert (tried(tree, "2"), sorted(tried(tree, *ANSWERS))) == (["[[[2,6]]]"], ["x", "y"])


@pytest.mark.parametrize("tree", [7, "x", {"nodes": 1}, {"nodes": [None]}, {"nodes": [{}]}])
def test_a_damaged_tree_keeps_the_answers_and_says_so(tree):
    saved = read_saved(file(answerTree=tree))
    assert saved.problems[0].tree.path == ANSWERS
    assert [notice.key for notice in saved.notices] == ["files.tree_damaged"]


def test_unknown_keys_are_kept_at_every_level():
    tree = {"nodes": [node("2", active=True, colour="red")], "version": 3}
    inputs = [{**INPUTS[0], "indexCounter": 22}]
    [saved] = json.loads(write_saved([only(file(answerTree=tree, inputs=inputs, key=[1]))]))
    assert (saved["key"], saved["inputs"][0]["indexCounter"]) == ([1], 22)
    assert (saved["answerTree"]["version"], saved["answerTree"]["nodes"][0]["colour"]) == (3, "red")


def test_a_field_that_was_not_answered_is_no_node_and_its_text_is_a_draft():
    problem = only(file(inputs=[INPUTS[0], {"value": "1 2", "ready": False}]))
    assert (problem.tree.path, problem.drafts["2",].text) == (("2",), "1 2")


def test_a_gap_keeps_later_answers_in_their_places():
    assert only(file(inputs=[{"value": "x", "ready": False}, {"value": 4}])).answers == ("", "4")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_reads_the_same(encoding):
    assert only((file() + "\r\n").encode(encoding)) == only(file())


def test_a_lone_object_is_an_array_of_one():
    assert only(file()[1:-1]) == only(file())


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7", "other_format"),
        (b"my answers: 2", "not_ours"),
        (b'{"name": "package"}', "not_ours"),
        (b"[" + b"9" * 5000 + b"]", "not_ours"),
        (file()[:-20], "cut_short"),
        (file().replace(":", "=", 1), "broken"),
        (b"[" * 100_000, "too_deep"),
        (b" " * (MAX_FILE_BYTES + 1), "too_large"),
        (file(formatVersion=2), "too_new"),
        (file(inputs=[{"value": "x"}] * 201), "too_many_answers"),
        (json.dumps([{"inputs": []}] * 1001), "too_many_problems"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_refusal_names_its_cause(data, key):
    with pytest.raises(BadFile) as refusal:
        read_saved(data)
    assert refusal.value.message.key == f"files.{key}"


def test_brackets_inside_strings_are_not_nesting():
    assert only(file(code='\\"' + "[" * 5000)).answers == ANSWERS


def test_problems_pair_by_id_and_those_without_one_by_position():
    entries = [{"problemId": "p3"}, {"code": "second"}, {"code": "third"}, {"problemId": "gone"}]
    saved = read_saved(json.dumps([{"inputs": [], **entry} for entry in entries]))
    paired, others = pair(assignment_of("", "", ""), saved)
    assert paired == {"p2": saved.problems[1], "p3": saved.problems[0]}
    assert others == saved.problems[2:]


def test_a_number_is_its_own_seed_and_any_other_id_is_hashed_the_same_for_ever():
    assert derive_seed("130") == derive_seed(" 0130 ") == derive_seed("１３０") == 130
    assert derive_seed("s1234567") == derive_seed(" S1234567 ") == 1346493118
    assert derive_seed("130", "spring") == derive_seed("0130", "spring") == 1646060736
    assert variant_key("homework", "130") == "f3b0fe7533a1ca47"


@pytest.mark.parametrize("number", ["NaN", "-Infinity", "1e999"])
def test_a_number_that_json_cannot_hold_is_not_written_back(number):
    problem = only(file(note=[0.5, "?"]).replace('"?"', number))
    assert json.loads(write_saved([problem]))[0]["note"] == [0.5, None]
