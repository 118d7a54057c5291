"""Mistakes that once ended bunker, or passed for a fault of its own."""
import shutil

import pytest

from problems import cases, write_problem
from rig import CHECKOUT

LONG = "a" * 300


@pytest.mark.parametrize("line", ["[équipes]", "[&a]", "[[= 1", "é = 1", "あ = 1", "a = [}", "a = 1979-05-27T:"])
def test_bad_toml_is_refused_with_its_line(bunker, line):
    done = bunker("show", write_problem(bunker, {**cases("", 1), "hole.toml": f"\n{line}\n"}))
    assert done.returncode == 2 and done.err.startswith("bunker: p/hole.toml:2: Error while parsing"), done.err


def test_a_continued_line_may_start_with_any_letter(bunker):
    settings = 'title = """a\\\n é\\\n ж\\\n あ"""'
    assert bunker("show", write_problem(bunker, {**cases("", 1), "hole.toml": settings})).out.startswith("aéжあ\n")


@pytest.mark.parametrize("file, old, new, command", [
    ("polygon/problem.xml", "tests/", LONG, "show polygon"),
    ("profile/bunker/profiles/mine.toml", "title =", f"support = '{LONG}'\ntitle =", "languages"),
    ("scratch/tests.json", "", "", f"judge scratch scratch/tests.json scratch/tests.json --checker {LONG}.js"),
], ids=["tests", "support", "checker"])
def test_a_name_too_long_for_any_file_is_a_bad_request(bunker, file, old, new, command):
    shutil.copytree(CHECKOUT / "tests/input/samples", bunker.folder, dirs_exist_ok=True)
    bunker.write(file, (bunker.folder / file).read_text().replace(old, new))
    bunker.env["XDG_CONFIG_HOME"] = str(bunker.folder / "profile")
    done = bunker(*command.split())
    assert done.returncode == 2 and LONG in done.err, done.err
