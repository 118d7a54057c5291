"""Fixtures for the pull tests."""
import contextlib

import pytest

from rootfs.servers import Server, make_certificate


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def serve():
    """Starts servers, and stops them after the test."""
    with contextlib.ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(Server(*arguments))
