"""bunker compare, diff-strict and diff-loose, as users call them."""
import os
import resource
import subprocess

import pytest

from rig import BUILD, PATIENCE


@pytest.mark.parametrize("words, status, printed", [
    (["lines", "out", "out"], 0, ""),
    (["lines", "out", "ans"], 1, 'line 2: expected "0.50", got "0.5"\n'),
    (["tokens", "out", "ans", "float_tolerance", "1e-6"], 0, ""),
    (["lines", "-", "ans"], 0, ""),
    (["diff-strict", "ans", "-"], 1, 'line 1: expected "1 ", got "1"\n'),
])
def test_compare_exits_0_or_1_and_prints_the_difference(bunker, words, status, printed):
    bunker.write("out", "1\n0.5\n")
    bunker.write("ans", "1\n0.50\n")
    done = bunker("compare", *words, stdin="1 \n0.50")
    assert (done.returncode, done.out, done.err) == (status, printed, "")


@pytest.mark.parametrize("words, cause", [
    (["line", "out", "out"], 'did you mean "lines"?'),
    (["lines", "out"], "ANSWER is required"),
    (["lines", "out", "gone"], "cannot read gone: No such file"),
    (["lines", ".", "out"], "it is a folder"),
    (["lines", "-", "-"], "only one of"),
    (["tokens", "out", "out", "float_tolerance", "-1e-6"], "not negative"),
])
def test_a_bad_request_exits_2(bunker, words, cause):
    bunker.write("out", "1\n")
    done = bunker("compare", *words)
    assert (done.returncode, done.out) == (2, "")
    assert cause in done.err


def test_a_failed_read_exits_2(bunker):
    with bunker.write("out", "").open("wb") as write_only:
        done = bunker("compare", "lines", "-", "out", stdin=write_only)
    assert done.returncode == 2
    assert "cannot read standard input" in done.err


def test_a_difference_is_reported_before_the_output_ends(bunker):
    bunker.write("ans", "n\n")
    with bunker.start("compare", "lines", "-", "ans") as running:
        os.write(running.stdin.fileno(), b"y\n" * 100)
        assert running.wait(PATIENCE) == 1


@pytest.mark.parametrize("files, strict, loose", [
    ({"user.out": "1 2\r\n", "standard.out": "1 2\n"}, 0, 0),
    ({"user.out": "1  2\n", "standard.out": "1 2\n"}, 9, 0),
    ({"user.out": "12\n", "standard.out": "1 2\n"}, 8, 8),
    ({"user.out": ""}, 1, 1),
    ({"standard.out": ""}, 1, 1),
])
def test_the_diff_commands_exit_as_seeles_do_under_either_name(bunker, files, strict, loose):
    for name, content in files.items():
        bunker.write(name, content)
    for command, status in ("diff-strict", strict), ("diff-loose", loose):
        assert bunker(command).returncode == status
        assert subprocess.run([BUILD / command], cwd=bunker.folder, timeout=PATIENCE).returncode == status


@pytest.mark.parametrize("rule, start, filler, end, answer, status", [
    ("exact rtrim", "7", " ", "", "7", 0),
    ("exact rtrim", "7", " ", "7", "7", 1),
    ("lines", "7", "\t", "\n8", "7\n8", 0),
    ("diff-loose", "7", "\n", "8", "7\n8", 0),
    ("diff-strict", "7", " ", "8", "7 8", 1),
    ("tokens float_tolerance 0", "7.", "0", "", "7", 0),
    ("tokens float_tolerance 0", "7.", "0", "1", "7", 1),
    ("tokens float_tolerance 1e-6", "0.", "3", "", "0.333333", 0),
])
def test_a_run_of_bytes_may_be_larger_than_memory(bunker, rule, start, filler, end, answer, status):
    if b"__asan_init" in (BUILD / "bunker").read_bytes():
        pytest.skip("AddressSanitizer cannot run under a memory limit")
    limit = 16 << 20
    mode, *flags = rule.split()
    bunker.write("ans", answer)
    done = bunker("compare", mode, "-", "ans", *flags, stdin=start + filler * (2 * limit) + end,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)))
    assert (done.returncode, done.err) == (status, "")
