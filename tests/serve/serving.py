"""Talks to one `bunker serve`, and checks every line that it prints against the published schemas."""
import json
import select
import time

import jsonschema

from rig import CHECKOUT, PATIENCE
from sandboxed import descendants, status

AMPLE = {"time_ms": 60000}
ENDLESS = "while :; do :; done"
DOUBLE = "read n; echo $((2 * n))"
ASLEEP = "sleep 170"


def closed(schema):
    """Readers must allow new fields. The tests allow none, so that the schema describes every one."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema and "$ref" not in schema else {}
    return {**{key: closed(value) for key, value in schema.items()}, **shut}


def published(name):
    schema = json.loads((CHECKOUT / f"schemas/{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return schema


def reply_validator():
    result = closed(published("result"))
    result["properties"]["id"] = {}
    schema = closed(published("reply"))
    resolver = jsonschema.RefResolver("file:///reply.schema.json", schema, store={"file:///result.schema.json": result})
    return jsonschema.Draft202012Validator(schema, resolver=resolver)


REQUEST = jsonschema.Draft202012Validator(published("request"))
REPLY = reply_validator()


def request(source=DOUBLE, **keys):
    """A right one in bash, less the keys that are given as None."""
    usual = {"id": 1, "language": "bash", "source": source, "limits": AMPLE}
    if not {"hole", "scratch_tests"} & keys.keys():
        usual["cases"] = [{"stdin": "21\n", "expected": "42\n"}]
    return {key: value for key, value in {**usual, **keys}.items() if value is not None}


def outcome(reply):
    return reply["error"]["code"] if "error" in reply else reply.get("event") or reply["verdict"]


class Server:
    def __init__(self, bunker, *options, **process_options):
        self.process = bunker.start("serve", *options, bufsize=0, **process_options)
        self.unread = bytearray()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def send(self, *lines):
        """Objects, or lines of bytes."""
        data = memoryview(b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n"
                                   for line in lines))
        while data:
            data = data[self.process.stdin.write(data):]

    def receive(self, validate=True):
        """None at the end."""
        deadline = time.monotonic() + PATIENCE
        while b"\n" not in self.unread:
            assert select.select([self.process.stdout], [], [], max(0, deadline - time.monotonic()))[0], "no reply"
            piece = self.process.stdout.read(1 << 16)
            if not piece:
                assert not self.unread
                return None
            self.unread += piece
        line, _, self.unread = self.unread.partition(b"\n")
        reply = json.loads(line.decode("ascii"))
        if validate:
            REPLY.validate(reply)
        return reply

    def ask(self, asked):
        """The reply to one request. The schema must admit any that bunker does."""
        self.send(asked)
        reply = self.receive()
        if "error" not in reply and not isinstance(asked, bytes):
            REQUEST.validate(asked)
            assert reply["id"] == asked["id"]
        return reply

    def finish(self):
        """Ends the input. Gives the lines that were still to come."""
        self.process.stdin.close()
        self.process.stdin = None
        rest = list(iter(self.receive, None))
        assert (self.process.wait(PATIENCE), self.process.stderr.read()) == (0, b"")
        return rest

    def running(self, name):
        return [pid for pid in descendants(self.process.pid) if status(pid).get("Name") == name]

    def memory_kib(self, field="VmRSS"):
        return int(status(self.process.pid)[field].split()[0])
