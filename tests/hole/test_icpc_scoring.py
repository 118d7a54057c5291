"""The two ways in which ICPC packages score: the groups of 2025-09, and the legacy graders."""
import pytest

from problems import (CRASH, NEW, RIGHT, TIMED, WRONG, cases, groups, judge, names, refusal, validator, write_problem,
                      wrong_on)

SCORING = "type: scoring\n" + TIMED
DATA = {**cases("data/sample", 1), **cases("data/secret/a", 2, 3), **cases("data/secret/b", 4, 5, 6)}
# The output is a list of feedback files and their contents. An x rejects.
OBEDIENT = validator("""
    words = sys.stdin.read().split()
    for name, text in zip(words[::2], words[1::2]):
        tell(name, text)
    sys.exit(43 if "x" in words else 42)""")


def grouped(a="max_score: 40", b="max_score: 60", more=None):
    return {"problem.yaml": NEW + SCORING, **DATA, "data/secret/a/test_group.yaml": a,
            "data/secret/b/test_group.yaml": b, **(more or {})}


@pytest.mark.parametrize("b, source, score, verdict", [
    ("", RIGHT, 100, "AC"), ("", wrong_on(5), 40, "WA"), ("", wrong_on(2), 60, "WA"), ("", wrong_on(1), 100, "AC"),
    ("score_aggregation: sum", wrong_on(5), 80, "WA"), ("score_aggregation: min", wrong_on(5), 40, "WA"),
    ("require_pass: secret/a", wrong_on(3), 0, "WA"), ("require_pass: [sample]", wrong_on(1), 40, "WA")])
def test_groups_add_up(bunker, b, source, score, verdict):
    result = judge(bunker, grouped(b="max_score: 60\n" + b), source)
    assert (result["score"], result["max_score"], result["verdict"]) == (score, 100, verdict)


@pytest.mark.parametrize("jobs", [1, 4])
def test_cases_that_cannot_count_are_not_run(bunker, jobs):
    files = grouped(b="max_score: 60\nrequire_pass: secret/a")
    result = judge(bunker, files, wrong_on(2), "-j", jobs)
    assert names(result) == ["sample/1", "secret/a/2"]
    assert groups(result) == {"sample": ("AC", 0), "secret": ("WA", 0), "secret/a": ("WA", 0), "secret/b": (None, 0)}
    everything = judge(bunker, files, wrong_on(2), "--all", "-j", jobs)
    assert (len(everything["cases"]), everything["score"]) == (6, 0)


def test_without_groups_the_secret_cases_share_100_exactly(bunker):
    files = {"problem.yaml": NEW + SCORING, **cases("data/secret", 1, 2, 3, 4, 5, 6, 7)}
    assert judge(bunker, files, RIGHT)["score"] == 100
    assert judge(bunker, files, wrong_on(1))["score"] == pytest.approx(600 / 7)


def one_case(settings):
    return {"problem.yaml": NEW + SCORING, **cases("data/secret", 1), "output_validator/v.py": OBEDIENT,
            "data/secret/test_group.yaml": settings}


@pytest.mark.parametrize("settings, said, score, most", [
    ("max_score: 50", "", 50, 50), ("max_score: 50", "score.txt 12.5", 12.5, 50),
    ("max_score: 50", "score_multiplier.txt 0.5", 25, 50), ("max_score: unbounded", "score.txt 1e6", 1e6, None)])
def test_a_validator_gives_the_score(bunker, settings, said, score, most):
    result = judge(bunker, one_case(settings), f"print({said!r})")
    assert (result["verdict"], result["score"], result["max_score"]) == ("AC", score, most)


@pytest.mark.parametrize("settings, said, message", [
    ("", "score.txt 101", "not from 0 to 100"), ("", "score.txt -1", "not from 0"),
    ("", "score.txt nan", "not a number"),
    ("", "score_multiplier.txt 1.5", "not from 0 to 1"), ("", "score.txt 1 score_multiplier.txt 1", "and also"),
    ("", "score.txt 1 x", "that it rejected"), ("score_aggregation: pass-fail", "score.txt 1", "takes no score"),
    ("max_score: unbounded", "", "wrote no score.txt"),
    ("max_score: unbounded", "score_multiplier.txt 1", "no highest")])
def test_a_score_against_the_rules_is_the_judges_fault(bunker, settings, said, message):
    result = judge(bunker, one_case(settings), f"print({said!r})")
    assert result["verdict"] == "JE" and message in result["message"]


def test_groups_worth_more_than_the_whole_are_a_fault(bunker):
    assert judge(bunker, grouped(a="max_score: 70"), RIGHT)["reason"] == "scoring"


@pytest.mark.parametrize("files, message", [
    (grouped(a=""), "a/test_group.yaml: a pass-fail group needs a max_score"),
    (grouped(a="max_score: 1\nrequire_pass: secret/b"), 'no earlier group is named "secret/b"'),
    (grouped(more=cases("data/secret", 7)), "7.in is in no group"),
    (grouped(more={"data/testdata.yaml": "on_reject: continue"}), "use one")])
def test_unclear_groups_are_refused(bunker, files, message):
    assert message in refusal(bunker, files)


def legacy(top, secret="", a="", settings="", more=None):
    return {"problem.yaml": settings + SCORING, **DATA, "data/testdata.yaml": top, "data/secret/testdata.yaml": secret,
            "data/secret/a/testdata.yaml": a, **(more or {})}


ON = "on_reject: continue\n"
SUBTASKS = legacy(ON + "grader_flags: ignore_sample\nrange: 0 100",
                  ON + "grader_flags: first_error accept_if_any_accepted",
                  "on_reject: break\naccept_score: 30\ngrader_flags: min",
                  more={"data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 70\ngrader_flags: min"})


@pytest.mark.parametrize("files, source, score, verdict", [
    (legacy(""), RIGHT, 6, "AC"), (legacy(""), wrong_on(6), 0, "WA"),
    (legacy(ON + "grader_flags: always_accept\nreject_score: 0.5"), wrong_on(2, 3), 5, "AC"),
    (legacy("grader_flags: avg", a="accept_score: 5"), RIGHT, 2, "AC"),
    (legacy("grader_flags: max", a="accept_score: 5"), RIGHT, 5, "AC"),
    (SUBTASKS, RIGHT, 100, "AC"), (SUBTASKS, wrong_on(1, 5), 30, "AC"), (SUBTASKS, WRONG, 0, "WA")])
def test_the_default_grader_adds_up(bunker, files, source, score, verdict):
    result = judge(bunker, files, source)
    assert (result["score"], result["verdict"]) == (score, verdict)


@pytest.mark.parametrize("flags, verdict", [("", "RTE"), ("grader_flags: first_error", "WA")])
def test_a_group_takes_its_worst_failure_or_its_first(bunker, flags, verdict):
    result = judge(bunker, legacy(ON + flags), f"if input() == '3': {CRASH}")
    assert groups(result)["secret/a"][0] == verdict


def test_a_legacy_validator_scores_and_lower_may_be_better(bunker):
    files = legacy("", settings="validation: custom score\nscoring:\n  objective: min\n",
                   more={"output_validators/v.py": OBEDIENT})
    result = judge(bunker, files, "print('score.txt', input())")
    assert (result["score"], result["max_score"], result["objective"]) == (21, None, "min")
    assert judge(bunker, files, "print('score.txt 1 x')")["verdict"] == "WA"


@pytest.mark.parametrize("grader, verdict, score", [
    ("import sys; print('AC', int(sys.argv[1]) * sum(float(line.split()[1]) for line in sys.stdin))", "AC", 44),
    ("print('WA 0')", "WA", 0), ("print('fine')", "JE", 0), ("1 / 0", "JE", 0)])
def test_a_custom_grader_decides(bunker, grader, verdict, score):
    result = judge(bunker, legacy("grading: custom\ngrader_flags: '2'", more={"graders/g.py": grader}), RIGHT)
    assert (result["verdict"], result["score"]) == (verdict, score)


def test_the_least_of_several_groups_may_come_after_one_that_failed(bunker):
    files = grouped("max_score: 100\nscore_aggregation: sum", "max_score: 90\nscore_aggregation: sum",
                    {"data/secret/test_group.yaml": "score_aggregation: min"})
    assert judge(bunker, files, wrong_on(2, 4, 5))["score"] == 30


@pytest.mark.parametrize("score", [123456789012345, 1e-320])
def test_a_score_keeps_its_digits(bunker, score):
    assert judge(bunker, one_case("max_score: unbounded"), f"print('score.txt', {score})")["score"] == score


def test_thousands_of_shares_add_up_exactly(bunker):
    files = {"problem.yaml": NEW + SCORING, **cases("data/secret", *range(2066))}
    bunker.write("twice.c", '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }')
    assert bunker.judge("c", write_problem(bunker, files), "twice.c", "-j", 2)["score"] == 100


def test_thirds_add_up_across_groups(bunker):
    files = {"problem.yaml": NEW + SCORING}
    for name in "abc":
        files |= {**cases(f"data/secret/{name}", 1, 2, 3),
                  f"data/secret/{name}/test_group.yaml": "max_score: 100\nscore_aggregation: sum"}
    files["data/secret/test_group.yaml"] = "max_score: 300"
    assert judge(bunker, files, "print(2 if input() == '1' else -1)")["score"] == 100


@pytest.mark.parametrize("last, verdict, score", [("", "AC", 12.5), ("x", "WA", 0)])
def test_a_score_lasts_through_the_passes(bunker, last, verdict, score):
    files = {**one_case(""), "problem.yaml": NEW + "type: [scoring, multi-pass]\n" + TIMED}
    result = judge(bunker, files, f"print('score.txt 12.5 nextpass.in 2' if input() == '1' else '{last}')")
    assert (result["verdict"], result["score"]) == (verdict, score)


@pytest.mark.parametrize("flags, verdict, case", [
    ("", "RTE", "secret/a/3"), ("grader_flags: first_error", "WA", "sample/1")])
def test_the_whole_has_the_verdict_that_its_grader_chose(bunker, flags, verdict, case):
    result = judge(bunker, legacy(ON + flags), f"if input() == '3': {CRASH}")
    assert result["verdict"] == verdict and result["message"].startswith(f"case {case}:")
