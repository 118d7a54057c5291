"""The worker's cache, and what the server keeps."""
import random

from classroom import set_up
from problems import cases, write_problem
from queues import until
from serve.serving import DOUBLE, Server, outcome, request

MIB = 1 << 20


def large_hole(seed, size=MIB):
    noise = random.Random(seed).randbytes(size // 2).hex()
    return {"1.in": noise, "1.out": noise[-8:]}


def pieces(client):
    return [subject for subject in client.subjects("DATA") if subject.endswith(f".{MIB // 2}")]


def test_the_cache_keeps_within_its_size_and_a_hole_that_cannot_fit_is_reported(bunker, site):
    write_problem(bunker, {"a.sh": "tail -c 8", "b.sh": "tail -c 7"}, "class")
    worker = site.worker("--cache-size", "2500K", slots=4)
    holes = [write_problem(bunker, large_hole(n), f"hw{n}") for n in range(5)]
    for batch in [site.batch(hole=hole) for hole in holes]:
        assert batch.verdicts() == {"a": "AC", "b": "WA"}
    assert 2 * MIB <= sum(file.stat().st_size for file in worker.cache()) <= 2500 << 10
    batch = site.batch("--queue-wait", "1s", hole=write_problem(bunker, large_hole(9, 3 * MIB)))
    assert "--cache-size" in batch.rows(3)["a"]["message"]


def test_the_cache_outlives_a_kill_and_no_damaged_file_in_it_is_used(bunker, site):
    set_up(bunker, {"a.sh": "tail -c 8"}, large_hole(1))
    machine = site.machine()
    worker = site.worker(machine=machine)
    assert site.batch().verdicts() == {"a": "AC"}
    file, = (file for file in worker.cache() if file.stat().st_size == MIB)
    whole = file.read_bytes()
    client = site.client()
    for damaged in (whole[:1000], whole[:-1] + b"!", None):
        worker.kill()
        if damaged:
            file.write_bytes(damaged)
        else:
            client.api("STREAM.PURGE.BUNKER_DATA", filter=pieces(client)[0])
        worker = site.worker(machine=machine)
        assert site.batch().verdicts() == {"a": "AC"} and file.read_bytes() == whole
    assert pieces(client) == []  # so the last one came from the cache


def test_data_that_is_damaged_on_the_server_is_not_used_and_is_sent_again(bunker, site):
    set_up(bunker, {"a.sh": "tail -c 8"}, large_hole(1))
    worker = site.worker()
    site.batch().rows()
    client = site.client()
    client.ask(pieces(client)[0], b"0" * (MIB // 2))
    for file in worker.cache():
        file.unlink()
    assert site.batch().verdicts() == {"a": "AC"} and worker.count("lost or damaged") == 1


def test_all_that_the_server_keeps_expires_and_a_sender_outlives_that(bunker, site):
    site.server("max_payload: 16K")
    write_problem(bunker, {**large_hole(1), "c.sh": "exit 42",
                           "hole.toml": 'checker = "c.sh"\nchecker_convention = "icpc"'})
    worker = site.worker()
    client = site.client()
    with Server(bunker, "--queue", site.url()) as server:
        assert outcome(server.ask(request(hole="p"))) == "AC"
        client.ask("bunker.jobs.of.a.dead-sender", b"job")
        for stream in ("JOBS", "RECORDS", "DATA"):
            settings = client.api(f"STREAM.INFO.BUNKER_{stream}")["config"]
            assert settings["max_age"] == 6 * 3600e9 and client.state(stream)["messages"] > 0
            client.api(f"STREAM.UPDATE.BUNKER_{stream}", **{**settings, "max_age": 10**8, "duplicate_window": 10**8})
            until(lambda: client.state(stream)["messages"] == 0)
            client.api(f"STREAM.UPDATE.BUNKER_{stream}", **settings)
        assert client.api("CONSUMER.LIST.BUNKER_JOBS")["consumers"][0]["config"]["inactive_threshold"] == 300e9
        for file in worker.cache():
            file.unlink()
        assert outcome(server.ask(request(hole="p"))) == "AC"


def test_a_result_does_not_stay_on_the_server(bunker, site):
    set_up(bunker, {"a.sh": DOUBLE + "; yes | head -c 9000 >&2"}, cases("", 1))
    site.worker()
    assert site.batch().verdicts() == {"a": "AC"}
    client = site.client()
    until(lambda: client.state("RECORDS")["bytes"] < 200 and client.state("JOBS")["messages"] == 0)
