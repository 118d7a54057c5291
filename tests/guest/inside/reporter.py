"""A pytest plug-in that sends each test's result out of the guest, as a line of JSON on the second serial port."""
import json
import os
import termios

phases = []


def pytest_runtest_logreport(report):
    phases.append(report)


def pytest_runtest_logfinish(nodeid):
    outcomes = {phase.outcome for phase in phases}
    result = {"suite": os.environ["BUNKER_TEST_SUITE"], "test": nodeid,
              "outcome": next(outcome for outcome in ("failed", "skipped", "passed") if outcome in outcomes),
              "text": "".join(phase.longreprtext for phase in phases)}
    phases.clear()
    with open(os.open("/dev/ttyS1", os.O_WRONLY | os.O_NOCTTY), "wb", buffering=0) as port:
        port.write(f"{json.dumps(result)}\n".encode())  # one write, so that the lines of two suites do not mix
        termios.tcdrain(port)
