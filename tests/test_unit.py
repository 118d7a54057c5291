"""Runs each Catch2 test case, as built and again under AddressSanitizer and UBSan."""
import subprocess

import pytest

from rig import BUILD, PATIENCE

NAMES = subprocess.run([BUILD / "tests/unit", "--list-test-names-only"], capture_output=True, text=True).stdout


def test_there_are_unit_tests():
    assert NAMES.splitlines()


@pytest.mark.parametrize("name", NAMES.splitlines())
@pytest.mark.parametrize("build", ["plain", "sanitized"])
def test_unit(build, name, tmp_path):
    program = BUILD / ("tests/unit" if build == "plain" else "sanitized/tests/unit")
    if not program.exists():
        pytest.skip("there is no sanitized build; scripts/test makes it")
    pattern = "".join("\\" + letter if letter in ",[]\\" else letter for letter in name)
    done = subprocess.run([program, "--warn", "NoAssertions", pattern], capture_output=True, text=True,
                          errors="replace", cwd=tmp_path, timeout=PATIENCE,
                          env={"UBSAN_OPTIONS": "halt_on_error=1", "TMPDIR": str(tmp_path), "PATH": "/usr/bin:/bin"})
    assert done.returncode == 0 and "All tests passed" in done.stdout, done.stdout + done.stderr
