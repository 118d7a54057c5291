"""Debian's own kernel, booted by Debian's systemd."""
from contextlib import closing

import pytest

from guest.machine import Guest, Suite, disk, each_test_of, selected_tests
from rig import fixture_file


@pytest.fixture(scope="module")
def guest(request, tmp_path_factory):
    devices = disk(fixture_file("guest-systemd") / "root.squashfs", "readonly=on")
    with closing(Guest("systemd", devices, tmp_path_factory.mktemp("guest"), selected_tests(request))) as running:
        yield running


@each_test_of(Suite("systemd", ("guest/inside/systemd.py",)))
def test_in_the_guest(guest, suite, test):
    guest.repeat_result(suite, test)
