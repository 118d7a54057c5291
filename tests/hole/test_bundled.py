"""The bundled holes, and the one that `bunker new` makes. tests/verify judges their example solutions."""
import json
import tomllib

import pytest

from rig import CHECKOUT

SETTINGS = {file.parent.name: tomllib.loads(file.read_text()) for file in sorted(CHECKOUT.glob("holes/*/hole.toml"))}
GOLF = {name: settings for name, settings in SETTINGS.items() if settings.get("golf")}


def test_there_are_twenty_golf_holes_with_statements():
    assert len([name for name, settings in GOLF.items() if settings["statement"].strip()]) >= 20


@pytest.mark.parametrize("name", [name for name, settings in GOLF.items() if "generator" in settings])
def test_the_seed_alone_decides_the_cases(bunker, name):
    entry = bunker.write("entry.py", "")
    first, again, other = ([case["expected"]
                            for case in bunker.judge("python", name, entry, "--all", "--seed", seed)["cases"]]
                           for seed in (1, 1, 2))
    assert first == again != other


QUINE = "s='s=%r;print(end=s%%s)';print(end=s%s)"


@pytest.mark.parametrize("source, verdict", [
    (QUINE, "AC"), (QUINE + "\r\n", "AC"), (QUINE + "\n\n", "WA"), (QUINE.replace("end=", ""), "WA"), ("", "WA"),
    ("\n", "WA")])
def test_a_quine_is_not_trimmed(bunker, source, verdict):
    assert bunker.judge("python", "quine", bunker.write("entry.py", source))["verdict"] == verdict


@pytest.mark.parametrize("options, policy", [([], "contest"), (["--golf"], "golf")])
def test_a_new_hole_works_and_replaces_nothing(bunker, options, policy):
    assert bunker("new", "deep/sums", *options).returncode == 0
    assert f"Policy    {policy}\n" in bunker("show", "deep/sums").out
    found = json.loads(bunker("verify", "deep/sums", "--json").out)
    assert [each["status"] for each in found["solutions"]] == ["agrees"] * 2
    settings = bunker.write("deep/sums/hole.toml", "# mine")
    assert bunker("new", "deep/sums").returncode == 2 and settings.read_text() == "# mine"
