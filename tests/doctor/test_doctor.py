"""`bunker doctor`, and the diagnosis of a host that forbids the sandbox.

Each such host is a user namespace of the test's own, whose settings are not the machine's.
"""
import json
import os
import shutil
import subprocess
import sys

import pytest

from rig import BUILD, EXECUTABLE, PATIENCE
from sandboxed import CONSUME

NEEDED = ["namespaces", "read_only_root", "no_network", "no_privileges", "seccomp", "cpu_time", "wall_time", "memory",
          "output", "processes"]
NO_USER_NAMESPACES = "echo 0 >/proc/sys/user/max_user_namespaces"
MASKED_PROC = "mount --bind /dev/null /proc/uptime"
WITHOUT_LANDLOCK = [sys.executable, "-c", """
import errno, os, seccomp, sys
bpf = seccomp.SyscallFilter(seccomp.ALLOW)
bpf.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
bpf.load()
os.execv(sys.argv[1], sys.argv[1:])"""]


def test_the_watchdog_is_enough_and_the_cgroup_gets_its_cure(bunker):
    bunker.env["BUNKER_CGROUP"] = "none"
    done = bunker("doctor", "--json")
    report = json.loads(done.out)
    assert (done.returncode, report["ok"], report["limits"]) == (0, True, "watchdog")
    checks = {check["name"]: check for check in report["checks"]}
    assert [name for name, check in checks.items() if check["needed"] and check["enforced"]] == NEEDED
    assert (checks["cgroup"]["enforced"], checks["cgroup"]["cure"]) == (False, "Unset BUNKER_CGROUP.")
    assert bunker("doctor").out.endswith("Judging works, with limits by watchdog.\n")


def test_a_guard_that_is_missing_is_found(bunker):
    shutil.copy(EXECUTABLE, bunker.folder)
    shutil.copytree(BUILD / "share", bunker.folder / "share")
    golf = bunker.folder / "share/bunker/profiles/policies/golf.toml"
    golf.write_text(golf.read_text().replace('"forbid"', '"allow"'))
    done = subprocess.run(["./bunker", "doctor", "--json"], cwd=bunker.folder, capture_output=True, timeout=PATIENCE)
    failed = [check["name"] for check in json.loads(done.stdout)["checks"] if check["needed"] and not check["enforced"]]
    assert (done.returncode, failed) == (3, ["seccomp"])


def test_a_rule_that_could_never_match_is_refused(bunker):
    shutil.copy(EXECUTABLE, bunker.folder)
    shutil.copytree(BUILD / "share", bunker.folder / "share")
    policy = bunker.folder / "share/bunker/profiles/policies/contest.toml"
    policy.write_text(policy.read_text().replace("mask = 0xf, is = [1, 5]", "mask = 0xf, is = [1, 0x15]"))
    done = subprocess.run(["./bunker", "run", "--", "true"], env=bunker.env, cwd=bunker.folder, input=b"",
                          capture_output=True, timeout=PATIENCE)
    assert done.returncode == 125 and b"a value has bits that the mask lacks" in done.stderr


def on_a_host(bunker, spoil, command, prefix=()):
    """It has a PID namespace too, since bunker may fall back on Landlock there."""
    if os.getuid() == 0:
        pytest.skip("the hosts are made for an ordinary user")
    return subprocess.run(["unshare", "-Urmpf", "--mount-proc", "sh", "-ec", f'{spoil}; "$@" {command}', "sh", *prefix,
                           EXECUTABLE], env=bunker.env, cwd=bunker.folder, capture_output=True, text=True,
                          timeout=PATIENCE)


@pytest.mark.parametrize("spoil, isolation, lacks", [
    (NO_USER_NAMESPACES, "landlock", "namespaces"),
    ("echo 0 >/proc/sys/user/max_pid_namespaces", "landlock", "namespaces"),
    ("echo 0 >/proc/sys/user/max_net_namespaces", "namespaces", "own_network"),
    (MASKED_PROC, "namespaces", "own_proc")], ids=["user", "pid", "net", "container"])
def test_a_host_that_allows_a_part_gets_the_strongest_mix(bunker, spoil, isolation, lacks):
    found = json.loads(on_a_host(bunker, spoil, "doctor --json").stdout)
    assert (found["ok"], found["isolation"]) == (True, isolation)
    assert [check["name"]
            for check in found["checks"] if not check["enforced"] and check["name"] != "cgroup"] == [lacks]
    bunker.write("a.php", "Hello, World!")
    result = json.loads(on_a_host(bunker, spoil, "judge php hello-world a.php --json").stdout)
    assert (result["verdict"], result["sandbox"]["isolation"]) == ("AC", isolation)


def test_a_borrowed_proc_tells_nothing_of_other_processes(bunker):
    bunker.write("script", """for file in 1/cmdline 1/environ 1/root/etc/group self/net/tcp self/mountinfo; do
                                  cat /proc/$file >/dev/null && echo $file
                              done
                              echo 0 >/proc/self/oom_score_adj && echo changed
                              mkdir /tmp/a; echo moved >/tmp/b; python3 -c 'import os; os.rename("/tmp/b", "/tmp/a/b")'
                              cat /tmp/a/b; echo $$; exec grep -c Name /proc/self/status""")
    assert on_a_host(bunker, MASKED_PROC, "run --file script -- sh script").stdout.split() == ["moved", "2", "1"]


@pytest.mark.parametrize("words, reason", [("memory-in-children 300", "memory"), ("spin-in-children 60000", "cpu_time"),
                                           ("memory-then-vfork 200", None)])
def test_and_the_watchdog_finds_its_way_in_it(bunker, words, reason):
    on_a_host(bunker, MASKED_PROC, f"run --report report --wall-limit 60s --file {CONSUME} -- ./consume {words}")
    assert json.loads((bunker.folder / "report").read_text())["reason"] == reason


@pytest.mark.parametrize("spoil, cure", [(NO_USER_NAMESPACES, "sysctl -w user.max_user_namespaces=15000"),
                                         (MASKED_PROC, "systempaths=unconfined")], ids=["user", "container"])
@pytest.mark.parametrize("command, status", [("doctor", 3), ("judge php hello-world /dev/null", 3),
                                             ("run -- true", 125)])
def test_a_host_that_allows_neither_isolation_gets_both_cures(bunker, spoil, cure, command, status):
    done = on_a_host(bunker, spoil, command, WITHOUT_LANDLOCK)
    assert done.returncode == status
    assert cure in done.stdout + done.stderr and "Landlock needs Linux 5.19" in done.stdout + done.stderr


def test_asking_for_landlock_where_there_is_none_exits_3(bunker):
    done = on_a_host(bunker, ":", "judge php hello-world /dev/null --isolation landlock", WITHOUT_LANDLOCK)
    assert done.returncode == 3 and "Landlock needs Linux 5.19" in done.stderr


@pytest.mark.parametrize("then", ["", "until ((SECONDS > 1)); do :; done; : >file"], ids=["left", "emptied"])
def test_a_full_scratch_folder_is_the_hosts_fault(bunker, then):
    bunker.write("a.sh", f"printf '%10000000s' >file; {then}")
    done = on_a_host(bunker, "mkdir small; mount -t tmpfs -o size=4m small small; export TMPDIR=$PWD/small",
                     "judge bash hello-world a.sh --isolation landlock --time-limit 60s")
    assert done.returncode == 3 and "is full; set TMPDIR" in done.stdout


def test_a_folder_that_cannot_execute_is_passed_over(bunker):
    done = on_a_host(bunker, "mkdir shut; mount -t tmpfs -o noexec shut shut; export TMPDIR=$PWD/shut",
                     f"run --isolation landlock --file {CONSUME} -- ./consume nothing")
    assert done.stdout == "done\n"


def test_an_unknown_isolation_is_named(bunker):
    assert 'did you mean "landlock"' in bunker("doctor", "--isolation", "landlok").err
    done = bunker("doctor", env={**bunker.env, "BUNKER_ISOLATION": "none"})
    assert done.returncode == 2 and "BUNKER_ISOLATION" in done.err
