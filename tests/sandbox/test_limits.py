"""The verdict that each way of using a resource earns. It is the same with a cgroup and with the watchdog."""
import base64
import os
import shutil
import signal

import pytest

from sandboxed import ATTEMPT, CONSUME, LIMITS, SLOWDOWN, install_binary_language, seconds

SYSTEM_V = pytest.mark.namespaces_only  # Landlock has no such memory


@pytest.fixture
def judge(bunker):
    """Judges a program on one case for each string of arguments, and gives the cases' results."""
    install_binary_language(bunker)

    def judge_cases(*cases, program=CONSUME, options=(), settings="", input_bytes=0):
        if input_bytes:
            # A case of files has arguments or input, so the language supplies the arguments.
            bunker.write("home/.config/bunker/profiles/fixed.toml",
                         f'extends = "binary"\nrun.command = {["./main", *cases[0].split()]!r}')
        bunker.write("hole/hole.toml", settings if input_bytes else f'input = "arguments"\n{settings}')
        for number, words in enumerate(cases):
            bunker.write(f"hole/{number}.in", b"x" * input_bytes or words.replace(" ", "\n"))
            bunker.write(f"hole/{number}.out", "done")
        result = bunker.judge("fixed" if input_bytes else "binary", "hole", program, "--all", "--time-limit",
                              seconds(10), *options)
        assert result["sandbox"]["limits"] == (LIMITS or result["sandbox"]["limits"])
        assert len(result["cases"]) == len(cases), result["message"]
        return result["cases"] if len(cases) > 1 else result["cases"][0]

    return judge_cases


def outcome(case):
    return case["verdict"], case["reason"]


@pytest.mark.parametrize("action", [
    "memory", "memory-slowly", "memory-in-children", "memory-without-first-thread", "work-file", "tmp-file",
    "shm-file", "removed-file", "file-in-closed-folder", "file-and-memory", "shared", "shared-and-hidden",
    "shared-in-pieces", "shared-behind-many-mappings", "recurse", pytest.param("segments", marks=SYSTEM_V)])
def test_touching_more_than_the_limit_is_mle(judge, action):
    assert outcome(judge(f"{action} 300")) == ("MLE", "memory")


@pytest.mark.parametrize("words", [
    "memory 240", "memory-then-fork 100", "memory-then-vfork 200", "memory-again-and-again 150", "work-file 200",
    "shared 200", "reserve 8000", "reserve-shared 8000", "reserve-shared-and-churn 8000",
    "sparse 400", "recurse 100", pytest.param("segments 200", marks=SYSTEM_V)])
def test_staying_within_the_limit_is_accepted(judge, words):
    assert outcome(judge(words)) == ("AC", None)


@pytest.mark.landlock_only
@pytest.mark.parametrize("words, verdict", [("work-file 300", "MLE"), ("removed-file 300", "MLE"),
                                            ("file-and-memory 300", "MLE"), ("work-file 200", "AC")])
def test_files_count_the_same_in_a_folder_of_the_users_choice(bunker, judge, words, verdict):
    bunker.env["TMPDIR"] = bunker.folder
    assert judge(words)["verdict"] == verdict


def test_a_small_excess_at_the_very_end_is_mle(judge):
    assert {case["verdict"] for case in judge(*["memory 17"] * 10, options=["--memory-limit", "16M"])} == {"MLE"}


@pytest.mark.host_only
def test_so_it_is_when_the_search_for_the_program_takes_long(bunker):
    folder = bunker.write("deep/shown/keep", "x").parent
    shutil.copy(CONSUME, folder / "consume")
    bunker.write("home/.config/bunker/profiles/slow.toml", f"""
        source = "unused"
        host_paths = ["{folder}"]
        environment.PATH = "{"/x:" * 20_000}{folder}"
        run.command = ["consume", "memory", "17"]
    """)
    bunker.write("hole/hole.toml", "[[case]]\nexpected = 'done'\n" * 30)
    result = bunker.judge("slow", "hole", folder / "keep", "--all", "--memory-limit", "16900K")
    assert [case["verdict"] for case in result["cases"]] == ["MLE"] * 30


@pytest.mark.host_only
def test_a_compiler_whose_processes_pass_its_limit_together_is_stopped(bunker):
    bunker.write("home/.config/bunker/profiles/hungry.toml", f"""
        source = "unused"
        compile.support = ["{CONSUME}"]
        compile.command = ["{{given_folder}}/consume", "memory-in-children", "300"]
        compile.memory_limit = "256M"
        run.command = ["true"]
    """)
    bunker.write("hole/hole.toml", "[[case]]\nexpected = ''\n")
    assert outcome(bunker.judge("hungry", "hole", bunker.write("source", "x"))) == ("CE", "memory")


@pytest.mark.parametrize("action", ["read", "map-input"])
def test_input_is_not_the_programs_memory(judge, action):
    case = judge(f"{action} 100", input_bytes=100 << 20, options=["--memory-limit", "32M"])
    assert outcome(case) == ("AC", None)


def test_each_run_reports_its_own_peak(judge):
    large, small, forked = judge("memory 200", "nothing", "memory-then-fork 100")
    assert 198 <= large["memory_kib"] / 1024 <= 208
    assert small["memory_kib"] / 1024 < 4
    assert 98 <= forked["memory_kib"] / 1024 <= 112


@pytest.mark.parametrize("action", ["spin", "spin-in-thread", "spin-in-threads", "spin-in-child", "spin-in-children",
                                    "spin-unreaped"])
def test_spinning_is_stopped_for_cpu_time(judge, action):
    limit = 0.3 * min(SLOWDOWN, 5)
    case = judge(f"{action} 20000", options=["--time-limit", limit, "--wall-limit", seconds(30)])
    assert (*outcome(case), case["signal"]) == ("TLE", "cpu_time", "SIGKILL")
    assert case["cpu_ms"] >= limit * 1000


@pytest.mark.parametrize("words", ["sleep 600000", "stop"])
def test_waiting_is_stopped_for_wall_time(judge, words):
    assert outcome(judge(words, options=["--wall-limit", seconds(0.2)])) == ("TLE", "wall_time")


def test_waiting_for_a_core_is_not_the_programs_fault(judge):
    jobs = 4 * min(len(os.sched_getaffinity(0)), 8)
    need = 200 * min(SLOWDOWN, 5)
    # The wall limit is twice what a case needs, and each takes four times that.
    cases = judge(*[f"spin {need:.0f}"] * jobs,
                  options=["-j", jobs, "--time-limit", f"{5 * need}ms", "--wall-limit", f"{2 * need}ms"])
    assert {case["verdict"] for case in cases} == {"AC"}


def test_output_is_allowed_up_to_exactly_the_limit(judge):
    exact, over, endless, error = judge("print 1048576", "print 1048577", "print 1000000000000",
                                        "print-error 1048577", options=["--output-limit", "1M"])
    assert exact["verdict"] == "WA" and exact["truncated"] == ["stdout"]
    assert outcome(over) == outcome(endless) == ("OLE", "output")
    assert (error["exit_code"], error["truncated"]) == (0, ["stderr"])


@pytest.mark.parametrize("words, reason, exit_code, name", [
    *((f"signal {each:d}", "signal", None, each.name)
      for each in (signal.SIGKILL, signal.SIGSEGV, signal.SIGXCPU, signal.SIGSYS)),
    ("abort", "signal", None, "SIGABRT"), ("exit 3", "exit_code", 3, None), ("exit 127", "exit_code", 127, None),
    ("exit 137", "exit_code", 137, None)])
def test_a_crash_is_rte_with_its_signal_or_code(judge, words, reason, exit_code, name):
    case = judge(words)
    assert (*outcome(case), case["exit_code"], case["signal"]) == ("RTE", reason, exit_code, name)


def test_unread_input_does_not_matter(judge):
    assert outcome(judge("nothing", input_bytes=10 << 20)) == ("AC", None)


def test_closed_streams_and_a_noisy_standard_error_do_not_matter(judge):
    assert [case["verdict"] for case in judge("close", "print-error 1000000")] == ["AC", "AC"]


def test_bytes_that_are_not_utf8_come_whole_in_base64(judge):
    case = judge("bytes")
    assert case["verdict"] == "WA"
    assert base64.b64decode(case["stdout_base64"]) == b"\xff\xfe\x1b[2Jdone\n"
    assert case["stdout"] == "\ufffd\ufffd\x1b[2Jdone\n"


def test_the_golf_policy_names_the_forbidden_call(judge):
    cases = judge("fork", "exec", "execveat", program=ATTEMPT, settings='policy = "golf"')
    for case, call in zip(cases, ["clone", "execve", "execveat"]):
        assert (*outcome(case), case["stdout"]) == ("RTE", "forbidden_call", "")
        assert f" {call}:" in case["message"]
