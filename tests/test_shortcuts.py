"""The judge reuses processes and remembers right programs, and neither may change a mark."""

import pytest

from classroom import FULL, Graded, assignment, hwkit, notebook, solution
from hwkit.intake import discover
from hwkit.judge import Judge, Settings

SQUARE = "def kernel(x, z):\n    return (x @ z) ** {}"


def features(*lines):
    """A right transform_data, the question before kernel, that also does this."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"def transform_data(X):\n{body}    return X[:, [0, 1, 0]] * X[:, [0, 1, 1]] * [1, 1, 2**0.5]"


@pytest.mark.parametrize("homework", ["hw1", "hw2"])
def test_results_equal_those_with_a_new_process_for_every_question(homework, tmp_path):
    hwkit("sample", homework, "--students", 20, "--seed", 3, "--out", tmp_path)
    with discover(tmp_path) as download:
        submissions = [handin.read(assignment(homework).outline()) for handin in download.handins]

    def results(settings):
        with Judge(assignment(homework), settings) as judge:
            return list(map(judge.grade, submissions))

    quick = results(Settings())
    assert quick == results(Settings(reuse_processes=False))
    marks = [mark for result in quick for mark in result.marks.values()]
    assert any(mark.stand_ins for mark in marks) and any(mark.mistake for mark in marks)


HARMS = {
    "library": features("m = np; m.linalg.norm.broken = True"),
    "builtin": features("__builtins__['sum'] = None"),
}
HELPS = {
    "global": (features("vars(__import__('__main__'))['POWER'] = 2"), "POWER"),
    "setting": (features("np.power_ = 2"), "np.power_"),
    "alias": (features("import numpy as m", "m.power_ = 2"), "np.power_"),
    "limit": (
        features("import sys", "sys.setrecursionlimit(2000)"),
        "(__import__('sys').getrecursionlimit() // 1000)",
    ),
    "file": (features("open('power', 'w').write('2')"), "int(open('power').read())"),
    "given-module": (features("p = Perceptron; p.power = 2"), "Perceptron.power"),
}


def test_one_answer_can_neither_harm_nor_help_the_next(tmp_path):
    right = "def kernel(x, z):\n    return sum([x @ z]) ** (2 + hasattr(np.linalg.norm, 'broken'))"
    notebooks = {s: notebook(transform_data=harm, kernel=right) for s, harm in HARMS.items()}
    for student, (helper, power) in HELPS.items():
        notebooks[student] = notebook(transform_data=helper, kernel=SQUARE.format(power))
    graded = Graded(tmp_path, notebooks)
    assert [student for student in HARMS if "kernel" in graded.lost(student)] == []
    assert {s: graded.lost(s) for s in HELPS} == {student: ["kernel"] for student in HELPS}


def test_an_error_in_a_used_process_decides_no_mark_even_if_it_is_a_known_one(tmp_path):
    unpacks = "def kernel(x, z):\n    if {}:\n        _, _ = x\n    return (x @ z) ** 2"
    harmed = unpacks.format("hasattr(np.linalg.norm, 'broken')")
    notebooks = {
        "wrong": notebook(kernel=unpacks.format(True)),
        "harmed": notebook(transform_data=HARMS["library"], kernel=harmed),
    }
    graded = Graded(tmp_path, notebooks)
    assert graded.marks["wrong"]["kernel"].mistake
    assert graded.lost("harmed") == []


def test_a_program_that_passed_on_another_ones_leavings_earns_a_classmate_nothing(tmp_path):
    hiding = features("m = np; m.linalg.norm.power = 2")  # deeper than anyone looks
    borrowing = SQUARE.format("np.linalg.norm.power")
    notebooks = {"a": notebook(transform_data=hiding, kernel=borrowing)}
    graded = Graded(tmp_path, notebooks | {"b": notebook(kernel=borrowing)}, "--jobs", 1)
    assert (graded.lost("a"), graded.lost("b")) == ([], ["kernel"])


def test_numbers_drawn_at_the_top_level_are_the_same_in_every_process(tmp_path):
    lucky = "import random\nLUCK = random.random()\ndef kernel(x, z):\n    raise ValueError(LUCK)"
    graded = Graded(tmp_path, dict.fromkeys("ab", notebook(kernel=lucky)))
    assert "ValueError: 0." in graded.feedback("a", "kernel")
    assert graded.feedback("a", "kernel") == graded.feedback("b", "kernel")


def test_an_answer_that_never_finishes_a_large_check_calls_a_person(tmp_path):
    endless = solution("run_trial").replace("    X, y =", "    while N > 100: pass\n    X, y =")
    graded = Graded(tmp_path, dict.fromkeys("ab", notebook(run_trial=endless)), "--jobs", 1)
    for student in "ab":
        assert graded.scores(student)["run_trial"] == FULL
        assert "run_trial ran out of time or memory on large inputs" in graded.status(student)
        assert graded.marks[student]["run_trial"].checks[-1].outcome == "skipped"
