"""The Python client as pip installs it, and the contest server of docs/clients.md."""
import concurrent.futures
import http.client
import importlib.util
import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from clients.installing import copy_of, environment, run
from rig import CHECKOUT, EXECUTABLE, PATIENCE
from sandboxed import children, descendants, is_alive, status, wait_until
from serve.serving import ASLEEP, DOUBLE, published, request


def asking(source=DOUBLE, **keys):
    return request(source, id=None, **keys)


def named(name):
    return [pid for pid in descendants(os.getpid()) if status(pid).get("Name") == name]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    run(folder, sys.executable, "-m", "pip", "install", "--no-build-isolation", "--target=site",
        copy_of("python", folder))
    return folder / "site"


@pytest.fixture(scope="module")
def client(installed):
    specification = importlib.util.spec_from_file_location("installed_client", installed / "bunker/__init__.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


@pytest.fixture
def judge(client, bunker, monkeypatch):
    monkeypatch.setenv("HOME", str(bunker.home))
    with client.Judge(2, executable=EXECUTABLE) as started:
        yield started


def test_its_types_are_installed_and_follow_the_schema(installed, client):
    assert (installed / "bunker/py.typed").exists()
    schema = published("result")
    assert client.Result.__required_keys__ == schema["properties"].keys()
    assert client.CaseResult.__annotations__.keys() == schema["$defs"]["case"]["properties"].keys()


def test_many_threads_each_get_their_own_result(judge):
    def echoed(number):
        text = f"{number} " * 20000
        result = judge.judge(**asking("cat", cases=[{"stdin": text}], capture_bytes=1 << 20))
        return result["cases"][0]["stdout"] == text

    with concurrent.futures.ThreadPoolExecutor(16) as pool:
        assert list(pool.map(echoed, range(64))) == [True] * 64


def test_bytes_and_paths_are_taken(judge, bunker):
    cases = [{"stdin": b"\xff\0", "expected": b"\xff\0"}]
    assert judge.judge(**asking(b"cat # \xfe", cases=cases))["passed"]
    assert judge.judge(**asking(None, file=bunker.write("a.sh", "cat"), cases=cases))["passed"]


def test_an_error_reply_is_raised_and_the_judge_goes_on(judge, client):
    for keys, code in (({"sorce": ""}, "bad_request"), ({"source": "\ud800"}, "malformed")):
        with pytest.raises(client.Error) as raised:
            judge.judge(**asking(**keys))
        assert raised.value.code == code
    assert judge.judge(**asking())["verdict"] == "AC"


def test_cancelling_a_future_stops_its_program(judge):
    future = judge.submit(**asking(ASLEEP))
    wait_until(lambda: named("sleep"))
    assert future.cancel()
    assert concurrent.futures.wait([future], PATIENCE).done == {future}
    wait_until(lambda: not named("sleep"))


def test_a_callback_gets_each_case_and_may_submit(judge):
    later = []
    result = judge.judge(**asking("echo $1", cases=[{"args": ["a"]}, {"args": ["b"]}]),
                         on_case=lambda case: later.append((case, judge.submit(**asking("#" * 300000, cases=[{}])))))
    assert [case for case, _ in later] == result["cases"]
    assert [future.result(PATIENCE)["verdict"] for _, future in later] == ["AC", "AC"]


def test_a_callbacks_exception_ends_its_request_alone(judge):
    with pytest.raises(ZeroDivisionError):
        judge.judge(**asking("sleep $1", cases=[{"args": ["0"]}, {"args": ["170"]}]), on_case=lambda case: 1 / 0)
    assert judge.judge(**asking())["passed"]
    wait_until(lambda: not named("sleep"))


def test_closing_waits_for_requests_which_can_still_be_cancelled(judge, client):
    slow, endless = judge.submit(**asking("sleep 0.3; echo 42")), judge.submit(**asking(ASLEEP))
    threading.Timer(0.1, endless.cancel).start()
    judge.close()
    assert slow.result(0)["passed"] and not named("bunker")
    with pytest.raises(client.Error, match="no longer running"):
        judge.submit(**asking())


def test_an_exception_in_the_block_ends_every_request(client):
    with pytest.raises(KeyError), client.Judge(executable=EXECUTABLE) as judge:
        future = judge.submit(**asking(ASLEEP))
        wait_until(lambda: named("sleep"))
        raise KeyError
    assert future.exception(0).code == "closed"


def test_the_death_of_bunker_is_an_error_and_no_hang(judge, client):
    future = judge.submit(**asking(ASLEEP))
    [program] = wait_until(lambda: named("sleep"))
    [server] = [pid for pid in children(os.getpid()) if program in descendants(pid)]
    os.kill(server, signal.SIGKILL)
    with pytest.raises(client.Error, match="ended with status -9"):
        future.result(PATIENCE)


def test_the_documented_contest_server_works(installed, tmp_path):
    page = (CHECKOUT / "docs/clients.md").read_text()
    (tmp_path / "contest.py").write_text(page.split("```python\n")[1].split("```")[0])
    with subprocess.Popen([sys.executable, "contest.py", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True,
                          env={**environment(tmp_path), "PYTHONPATH": str(installed)}) as server:
        try:
            port = int(server.stdout.readline().rpartition(":")[2])

            def fetch(path, body=None, **headers):
                connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
                connection.request("GET" if body is None else "POST", path, body, headers)
                response = connection.getresponse()
                return response.status, json.load(response)

            entries = {"python/red": "print(2 * int(input()))", "python/blue": "print(2)", "c/green": "int main( {",
                       "python/grey": "while True: pass"}
            with concurrent.futures.ThreadPoolExecutor() as pool:
                answers = list(pool.map(lambda path: fetch(f"/double/{path}", entries[path])[1], entries))
            assert [answer["verdict"] for answer in answers] == ["AC", "WA", "CE", "TLE"]
            assert "error" in answers[2]["compiler"] and "42" not in str(answers[1])
            assert fetch("/") == (200, {"red": ["double"]})
            assert fetch("/other/python/red", "")[0] == 404
            assert fetch("/double/python/red", "", **{"Content-Length": "70000"})[0] == 413
            family = descendants(server.pid)
        finally:
            server.kill()
    wait_until(lambda: not any(map(is_alive, family)))
