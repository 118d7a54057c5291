"""`bunker run`: its streams, options and exit statuses."""
import json

import pytest

from sandboxed import ATTEMPT, import_image, run


def test_streams_are_relayed_whole_and_apart(bunker):
    data = bytes(range(256)) * 20000
    done = run(bunker, "sh", "-c", "cat; echo note >&2", stdin=data)
    assert (done.stdout == data, done.err) == (True, "note\n")


def test_a_program_can_be_talked_to_line_by_line(bunker):
    with bunker.start("run", "--wall-limit", "60s", "--", "cat", bufsize=0) as process:
        for line in (b"one\n", b"two\n"):
            process.stdin.write(line)
            assert process.stdout.readline() == line


def test_words_after_the_dashes_are_the_commands_own(bunker):
    assert bunker("run", "--", "printf", "%s|", "--help", "[a,b]", "", "--").out == "--help|[a,b]||--|"


@pytest.mark.parametrize("words, status", [
    (["--", "sh", "-c", "exit 7"], 7), (["--", "sh", "-c", "kill -TERM $$"], 143), (["--", "no-such-command"], 127),
    (["--", "/etc/passwd"], 126), (["--policy", "none", "--", "true"], 125), (["true"], 125), (["--"], 125),
    (["--file", "absent:x", "--", "true"], 125), (["--file", "/etc/passwd:../x", "--", "true"], 125),
    (["--file", "/etc/passwd:x/", "--", "true"], 125),
    (["--report", "absent/report", "--", "true"], 125), (["--env", "UNSET", "--", "true"], 125)])
def test_exit_status(bunker, words, status):
    done = bunker("run", *words)
    assert done.returncode == status
    assert done.err.startswith("bunker: ") == (125 <= status <= 127)


def test_the_report_has_no_reason_after_a_clean_exit(bunker):
    report = run(bunker, "true").report
    assert (report["reason"], report["exit_code"], report["signal"]) == (None, 0, None)
    assert report["sandbox"]["rootfs"] == "host" and report["cpu_ms"] > 0 and report["memory_kib"] > 0


def test_an_images_environment_comes_under_the_callers(bunker):
    import_image(bunker, "tiny", {"opt/tools/attempt": ATTEMPT.read_bytes()}, environment=["PATH=/opt/tools", "A=1"])
    assert bunker("run", "--rootfs", "tiny", "--", "attempt", "nothing").out == "ok\n"
    assert bunker("run", "--rootfs", "tiny", "--env", "PATH=/bin", "--", "attempt").returncode == 127


def test_variables_are_set_or_passed_on(bunker):
    done = bunker("run", "--env", "A=x=y", "--env", "B", "--", "sh", "-c", "echo $A $B", env={"B": "caller"})
    assert done.out == "x=y caller\n"


def test_require_cgroup_refuses_the_watchdog(bunker):
    bunker.env["BUNKER_CGROUP"] = "none"
    ran = bunker("run", "--require-cgroup", "--", "true")
    judged = bunker("judge", "php", "hello-world", bunker.write("e.php", ""), "--require-cgroup")
    assert (ran.returncode, judged.returncode) == (125, 3)
    assert "a cgroup is required" in ran.err and "a cgroup is required" in judged.err


def test_a_report_can_go_to_a_pipe(bunker):
    assert json.loads(bunker("run", "--report", "/dev/stdout", "--", "false").out)["reason"] == "exit_code"
