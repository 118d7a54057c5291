"""What counts as a program's memory on a real kernel, and whose fault it is when there is none left."""
import os
import subprocess

import pytest

from sandboxed import CONSUME, run


@pytest.fixture
def uncached_file():
    """96 MiB that the sandbox sees and that nobody has read."""
    subprocess.run(["mount", "--bind", "/run/share/files", "/usr/local"], check=True)
    with open("/usr/local/large") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    yield file.name
    subprocess.run(["umount", "/usr/local"], check=True)


@pytest.mark.parametrize("limit, cached", [(32, 30), (256, 96)])
def test_the_page_cache_is_not_the_programs_memory(place, uncached_file, limit, cached):
    bunker = place()
    done = run(bunker, "sh", "-c", f"cat {uncached_file} >/dev/null && ./consume memory 8",
               options=["--require-cgroup", "--memory-limit", f"{limit}M"])
    assert int((bunker.cgroup / "memory.peak").read_text()) >> 20 >= cached
    assert (done.out, done.report["reason"]) == ("done\n", None)
    assert 7 <= done.report["memory_kib"] / 1024 <= 13


@pytest.fixture
def swap():
    subprocess.run(["/run/busybox", "mkswap", "/dev/vda"], check=True)
    subprocess.run(["/run/busybox", "swapon", "/dev/vda"], check=True)
    yield
    subprocess.run(["/run/busybox", "swapoff", "/dev/vda"], check=True)


def test_swap_does_not_stretch_the_limit(place, swap):
    done = run(place(), "./consume", "memory", 48, options=["--require-cgroup", "--memory-limit", "32M"])
    assert done.report["reason"] == "memory"


def assert_blames_the_host(bunker, result):
    assert (result["verdict"], result["sandbox"]["limits"]) == ("JE", bunker.limits), str(result)
    assert "the host ran out of memory" in result["message"]


@pytest.mark.parametrize("victim", ["program", "child"])
def test_an_outer_cgroup_out_of_memory_is_not_the_programs_fault(either, victim):
    (either.outer / "memory.max").write_text("64M")
    script = either.write("script", "#!/bin/sh\ndd if=/dev/zero of=/dev/null bs=128M count=1 && echo done")
    assert_blames_the_host(either, either.judge_cases("binary", script if victim == "child" else CONSUME, "memory 128"))


def test_the_host_out_of_memory_is_not_the_programs_fault(either):
    assert_blames_the_host(either, either.judge_cases("binary", CONSUME, "memory 1500",
                                                      options=["--memory-limit", "2G"]))
