"""`bunker doctor`, and the diagnosis of a host that forbids the sandbox.

Each such host is a user namespace of the test's own, whose settings are not the machine's.
"""
import json
import os
import shutil
import subprocess

import pytest

from rig import BUILD, EXECUTABLE, PATIENCE

NEEDED = ["namespaces", "read_only_root", "no_network", "no_privileges", "seccomp", "cpu_time", "wall_time", "memory",
          "output", "processes"]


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


@pytest.mark.skipif(os.getuid() == 0, reason="the hosts are made for an ordinary user")
@pytest.mark.parametrize("spoil, cure", [
    ("echo 0 >/proc/sys/user/max_user_namespaces; exec", "sysctl -w user.max_user_namespaces=15000"),
    ("echo 0 >/proc/sys/user/max_net_namespaces; exec", "sysctl -w user.max_net_namespaces=15000"),
    ("mount --bind /dev/null /proc/uptime; exec", "systempaths=unconfined")], ids=["user", "net", "container"])
@pytest.mark.parametrize("command, status", [("doctor", 3), ("judge php hello-world /dev/null", 3),
                                             ("run -- true", 125)])
def test_a_host_that_forbids_the_sandbox_gets_its_cure(bunker, spoil, cure, command, status):
    done = subprocess.run(["unshare", "-Urm", "sh", "-ec", f'{spoil} "$0" {command}', EXECUTABLE], env=bunker.env,
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status and cure in done.stdout + done.stderr
