"""bunker verify, and the time limit that the example solutions give."""
import json
import os

import pytest

from problems import CRASH, ENDLESS, NEW, RIGHT, TIMED, WRONG, cases, judge, validator, write_problem, wrong_on
from rig import CHECKOUT
from sandboxed import descendants, status as process_status, wait_until

DATA = {**cases("data/sample", 1), **cases("data/secret", 2)}
SHORT = "limits:\n  time_limit: 1\n"


def spending(seconds):
    """A right solution that ends when it has used this much CPU time."""
    return ("#include <stdio.h>\n#include <time.h>\nint main() { int n; scanf(\"%d\", &n); "
            f"while (n == 2 && clock() < {seconds} * CLOCKS_PER_SEC) {{}} printf(\"%d\\n\", 2 * n); }}")


def package(settings, solutions, more=None):
    return {"problem.yaml": settings, **DATA, **{f"submissions/{name}": text for name, text in solutions.items()},
            **(more or {})}


def verify(bunker, files, status, *options):
    done = bunker("verify", write_problem(bunker, files), "--json", *options)
    assert done.returncode == status, done.out + done.err
    found = json.loads(done.out)
    assert found["passed"] == (status == 0)
    return {**found, "by_name": {each["name"]: each for each in found.get("solutions", [])}}


def statuses(found):
    return {name: each["status"] for name, each in found["by_name"].items()}


@pytest.mark.parametrize("version", ["", NEW])
def test_solutions_that_match_their_folders_agree(bunker, version):
    solutions = {"accepted/a.py": RIGHT, "accepted/two/main.py": "import rest", "accepted/two/rest.py": RIGHT,
                 "wrong_answer/a.py": wrong_on(2), "time_limit/a.py": ENDLESS, "runtime_error/a.py": CRASH,
                 "run_time_error/memory.py": "x = bytearray(b'x') * (400 << 20)", "accepted/a.out": "\x7fELF\0"}
    found = verify(bunker, package(version + SHORT + "  memory: 200\n", solutions), 0)
    assert list(statuses(found).values()) == ["agrees"] * 6
    assert sum("is taken as" in each or "is a binary" in each for each in found["warnings"]) == 3


def test_surprises_and_skips_are_named(bunker):
    solutions = {"accepted/bad.py": WRONG, "accepted/broken.c": "(", "accepted/good.py": RIGHT, "accepted/x.swift": "",
                 "wrong_answer/good.py": RIGHT, "misc/a.py": RIGHT}
    done = bunker("verify", write_problem(bunker, package(TIMED, solutions)))
    lines = done.out.splitlines()
    assert done.returncode == 1
    assert [line.split()[0] for line in lines[:6]] == ["surprise", "surprise", "agrees", "skipped", "skipped",
                                                       "surprise"]
    for start in ["surprise: accepted/bad.py: got WA", "surprise: accepted/broken.c: got CE", "time limit: 2 s",
                  "surprise: wrong_answer/good.py: got AC", "skipped: accepted/x.swift: there is no profile for swift"]:
        assert any(line.startswith(start) for line in lines[6:]), done.out
    assert lines[-1] == "p: 1 of 4 agree, 2 skipped"


def test_a_missing_toolchain_is_a_skip_and_skips_alone_do_not_pass(bunker):
    bunker.write("home/.config/bunker/profiles/zig.toml",
                 'extensions = [".zig"]\n[run]\ncommand = ["no-zig", "{source}"]')
    solution = verify(bunker, package(TIMED, {"accepted/a.zig": ""}), 1)["solutions"][0]
    assert solution["status"] == "skipped" and "no-zig" in solution["message"]


@pytest.mark.parametrize("version, status", [("", "agrees"), (NEW, "surprise")])
def test_a_label_is_about_the_first_failure_or_about_every_case(bunker, version, status):
    files = package(version + TIMED, {"wrong_answer/a.py": wrong_on(2, instead=CRASH).replace("2 * n", "0")})
    assert verify(bunker, files, int(status != "agrees"))["solutions"][0]["status"] == status


@pytest.mark.parametrize("rule, agrees", [
    ("score: 50", True), ("score: [60, 100]", False), ("required: [RTE]", False), ("message: said -1", True),
    ("message: said 7", False), ("sample:\n    permitted: [AC]", True), ("secret:\n    permitted: [AC]", False),
    ("secret/3:\n    score: 50", True), ("secret:\n    score: 0", False)])
def test_submissions_yaml_adds_expectations(bunker, rule, agrees):
    check = validator(
        "said = sys.stdin.read(); tell('judgemessage.txt', 'said ' + said); sys.exit(43 - (said == answer))")
    solutions = {"rejected/a.py": wrong_on(2), "submissions.yaml": f"rejected/*.py:\n  {rule}\n"}
    files = package(NEW + "type: scoring\n" + TIMED, solutions,
                    {**cases("data/secret", 3), "output_validator/v.py": check})
    verify(bunker, files, 0 if agrees else 1)


def test_partial_solutions_must_score_a_part(bunker):
    solutions = {"partially_accepted/half.py": wrong_on(2), "partially_accepted/whole.py": RIGHT,
                 "accepted/half.py": wrong_on(2)}
    grading = "on_reject: continue\nrange: 0 2\ngrader_flags: accept_if_any_accepted"
    found = verify(bunker, package("type: scoring\n" + TIMED, solutions, {"data/testdata.yaml": grading}), 1)
    assert [name for name, status in statuses(found).items() if status == "agrees"] == ["partially_accepted/half.py"]


@pytest.mark.parametrize("settings, milliseconds", [
    ("", 2000), (NEW, 1000), ("limits:\n  time_multiplier: 10\n", 3000),
    (NEW + "limits:\n  time_resolution: 0.4\n", 800)])
def test_the_time_limit_is_inferred_from_the_slowest_accepted_solution(bunker, settings, milliseconds):
    solutions = {"accepted/quick.c": spending(0), "accepted/slow.c": spending(0.22)}
    found = verify(bunker, package(settings, solutions), 0)
    assert (found["time_limit_ms"], found["time_limit_inferred"]) == (milliseconds, True)
    assert judge(bunker, {}, RIGHT)["limits"]["time_ms"] == milliseconds


@pytest.mark.parametrize("options, is_judged_again", [
    ([], False), (["--rootfs", "host"], False), (["--memory-limit", "100M"], True)])
def test_the_runs_that_gave_the_limit_are_not_repeated_under_the_same_terms(bunker, options, is_judged_again):
    verify(bunker, package("", {"accepted/a.c": spending(0.05), "accepted/b.c": spending(0.06)}), 0, "-j", 1, *options)

    def last_use(section):
        return max(entry.stat().st_mtime_ns for entry in (bunker.home / ".cache/bunker" / section).iterdir())
    assert (last_use("programs") > last_use("time-limits")) == is_judged_again


@pytest.mark.parametrize("settings", ["", "limits:\n  time_limit: 30\n"])
def test_a_lone_solution_runs_its_cases_side_by_side(bunker, settings):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("there is only one core")
    problem = write_problem(bunker, package(settings, {"accepted/a.c": "#include <unistd.h>\nint main() { pause(); }"}))
    with bunker.start("verify", problem, "-j", 2) as verifying:
        try:
            wait_until(lambda: sum(process_status(pid).get("Name") == "main" for pid in descendants(verifying.pid)) > 1)
        finally:
            verifying.kill()


def test_an_inferred_limit_is_remembered_until_a_solution_changes(bunker):
    files = package("", {"accepted/a.c": spending(0)})
    assert judge(bunker, files, RIGHT)["limits"]["time_ms"] == 1000
    [entry] = (bunker.home / ".cache/bunker/time-limits").iterdir()
    written = entry.stat().st_ino
    assert judge(bunker, {}, RIGHT)["limits"]["time_ms"] == 1000 and entry.stat().st_ino == written
    assert judge(bunker, {"submissions/accepted/a.c": spending(0.22)}, RIGHT)["limits"]["time_ms"] == 2000


def test_an_inferred_limit_is_not_reused_for_data_that_kept_its_size_and_time(bunker):
    judge(bunker, package("", {"accepted/a.c": spending(0)}), RIGHT)
    data = next(bunker.folder.glob("*/data/**/*.in"))
    before, content = data.stat(), data.read_bytes()
    data.write_bytes(content[:-1] + b" ")
    os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))
    judge(bunker, {}, RIGHT)
    assert len(list((bunker.home / ".cache/bunker/time-limits").iterdir())) == 2


def test_a_limit_that_nothing_gives_is_the_default_with_a_warning(bunker):
    result = judge(bunker, package("", {"accepted/bad.py": WRONG}), RIGHT)
    assert result["limits"]["time_ms"] == 2000 and "it got WA" in result["warnings"][0] and len(result["warnings"]) == 2


def test_verdicts_close_to_the_limit_are_reported(bunker):
    solutions = {"accepted/near.c": spending(0.6), "accepted/far.c": spending(0),
                 "time_limit_exceeded/near.c": spending(1.2), "time_limit_exceeded/far.c": spending(99)}
    found = verify(bunker, package(NEW + SHORT, solutions), 0)
    assert [name for name, each in found["by_name"].items() if each["close"]] == [
        "accepted/near.c", "time_limit_exceeded/near.c"]


def test_a_broken_hole_does_not_stop_the_others(bunker):
    write_problem(bunker, package("validation: custom\n", {"accepted/a.py": RIGHT}, {"output_validators/v.c": "("}),
                  "faulty")
    write_problem(bunker, {**cases("", 1), "solutions/a.py": RIGHT, "solutions/wrong_answer/a.py": WRONG}, "own")
    done = bunker("verify", "./missing", "faulty", "own", "--json")
    missing, faulty, own = map(json.loads, done.out.splitlines())
    assert done.returncode == 3 and "no hole" in missing["error"] and "was not built" in faulty["error"]
    assert own["passed"] and len(own["solutions"]) == 2


@pytest.mark.parametrize("name", sorted(path.name for path in (CHECKOUT / "holes").iterdir() if path.is_dir()))
def test_a_bundled_holes_examples_are_right(bunker, name):
    found = json.loads(bunker("verify", name, "--json").out)
    assert "surprise" not in [each["status"] for each in found["solutions"]], found
    if not found["passed"]:
        pytest.skip(found["solutions"][0]["message"])


def test_an_inferred_limit_is_forgotten_when_the_validators_flags_change(bunker):
    files = package("", {"accepted/a.py": "print(2.0 * int(input()))"})
    assert len(judge(bunker, files, RIGHT)["warnings"]) == 2
    assert judge(bunker, {"problem.yaml": "validator_flags: float_tolerance 0.1"}, RIGHT)["warnings"] == []


def test_an_accepted_solution_need_not_reach_the_end_of_the_range(bunker):
    files = package("type: scoring\ngrading:\n  objective: min\n" + TIMED, {"accepted/a.py": RIGHT},
                    {"data/testdata.yaml": "range: 0 inf"})
    assert verify(bunker, files, 0)["warnings"] == [
        "accepted/a.py passes every case with a score of 2, and the best is 0"]


def test_a_solution_named_with_a_dash_is_passed_over(bunker):
    found = verify(bunker, package(TIMED, {"accepted/a.py": RIGHT, "accepted/-old.py": WRONG}), 0)
    assert list(found["by_name"]) == ["accepted/a.py"] and "-old.py" in found["warnings"][0]
