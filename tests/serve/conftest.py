import pytest

from serve.serving import Server


@pytest.fixture
def server(bunker):
    with Server(bunker, "-j", 2) as started:
        yield started
