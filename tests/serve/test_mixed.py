"""A small version of tests/bench/serve_mix.py."""
from sandboxed import wait_until
from serve.mixed import KINDS, footprint, run_mix


def test_mixed_requests_each_get_their_one_right_reply_and_leave_nothing_behind(server):
    assert run_mix(server, range(150), validate=True).keys() == KINDS.keys()
    warm = footprint(server)
    run_mix(server, range(150, 600), validate=False)
    wait_until(lambda: footprint(server)["descriptors"] <= warm["descriptors"])
    assert footprint(server)["processes"] == 3
    assert footprint(server)["memory_kib"] < warm["memory_kib"] + 1024
    assert server.finish() == []
