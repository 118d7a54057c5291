import pytest

from queues import Site


@pytest.fixture
def site(bunker):
    with Site(bunker) as started:
        yield started
