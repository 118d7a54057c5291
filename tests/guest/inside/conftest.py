"""The tests in this folder run as root in a guest, and change its cgroups and its kernel's settings."""
from pathlib import Path

import pytest

from guest.inside.places import USER, PlacedBunker


@pytest.fixture(scope="session", autouse=True)
def in_a_guest(tmp_path_factory):
    if "bunker_guest=" not in Path("/proc/cmdline").read_text():
        pytest.exit("these tests are only for a guest; run tests/guest/test_*.py")
    tmp_path_factory.getbasetemp().chmod(0o755)


@pytest.fixture
def place(tmp_path_factory):
    def make(user=USER, delegated=True, controllers="+memory +pids"):
        return PlacedBunker(tmp_path_factory.mktemp("place"), user, delegated, controllers)

    return make


@pytest.fixture(params=["cgroup", "watchdog"])
def either(request, place):
    """bunker with each way to enforce limits, which is named in .limits."""
    bunker = place(delegated=request.param == "cgroup")
    bunker.limits = request.param
    return bunker
