"""Sends a seeded mix of requests through one server, and checks that each gets its one right reply."""
import collections
import json
import os
import random

from sandboxed import children, status
from serve.serving import ASLEEP, DOUBLE, ENDLESS, outcome, request

IN_FLIGHT = 12
IN_C = '#include <stdio.h>\nint main(void) { long n; if (scanf("%ld", &n) == 1) printf("%ld\\n", 2 * n); }'
KINDS = {"right": 28, "right in C": 8, "right in a hole": 2, "wrong": 18, "crashing": 4, "endless": 8, "unknown key": 6,
         "cut off": 6, "not JSON": 6, "cancelled at once": 7, "cancelled while running": 7}


def lines_for(kind, number):
    """What to send, the id that the reply must have, and its verdict or error."""
    case = {"stdin": f"{number}\n", "expected": f"{2 * number}\n"}

    def asking(source=DOUBLE, **keys):
        return request(source, **{"id": number, "cases": [case], **keys})

    match kind:
        case "right":
            return [asking(f"{DOUBLE} # {number}")], number, "AC"
        case "right in C":
            return [asking(IN_C, language="c")], number, "AC"
        case "right in a hole":
            return [asking("echo Hello, World!", cases=None, hole="hello-world")], number, "AC"
        case "wrong":
            return [asking(f"{DOUBLE}; echo more")], number, "WA"
        case "crashing":
            return [asking(f"{DOUBLE}; exit 3")], number, "RTE"
        case "endless":
            return [asking(ENDLESS, limits={"time_ms": 30})], number, "TLE"
        case "unknown key":
            return [asking(sauce="")], number, "bad_request"
        case "cut off":
            return [json.dumps(asking()).encode()[:40]], number, "malformed"
        case "not JSON":
            return [b"\xff judge %d" % number], None, "malformed"
        case "cancelled at once":
            return [asking(ASLEEP), {"cancel": number}], number, "cancelled"
        case "cancelled while running":  # the first case's event is the cue
            source = f"read n && echo $((2 * n)) || {ENDLESS}"
            return [asking(source, cases=[case, {}], events=True)], number, "cancelled"


def run_mix(server, numbers, validate):
    """Returns, once all are answered, how many there were of each kind."""
    dice = random.Random(numbers[0])
    owed = collections.Counter()
    sent = collections.Counter()

    def take_reply():
        reply = server.receive(validate)
        if "event" in reply:
            assert owed[reply["id"], "cancelled"] == 1, reply
            return server.send({"cancel": reply["id"]})
        key = (reply["id"], outcome(reply))
        assert owed[key] > 0, reply
        owed[key] -= 1
        if owed[key] == 0:
            del owed[key]
        if key[1] in ("AC", "WA", "RTE") and reply["hole"] == "inline":
            assert reply["cases"][0]["stdout"].startswith(f"{2 * reply['id']}\n"), reply

    for number in numbers:
        [kind] = dice.choices(list(KINDS), KINDS.values())
        lines, *key = lines_for(kind, number)
        server.send(*lines)
        sent[kind] += 1
        owed[tuple(key)] += 1
        while owed.total() >= IN_FLIGHT:
            take_reply()
    while owed:
        take_reply()
    return sent


def footprint(server):
    """Of the server and its supervisors: their own resident memory, their descriptors, and how many they are."""
    processes = [server.process.pid, *children(server.process.pid)]
    return {"memory_kib": sum(int(status(pid)["RssAnon"].split()[0]) for pid in processes),
            "descriptors": len(os.listdir(f"/proc/{server.process.pid}/fd")), "processes": len(processes)}
