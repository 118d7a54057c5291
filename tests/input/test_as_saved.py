"""Each file that people write reads the same however their editor saves it, or the cause is named."""
import re
import shutil

import pytest

from rig import CHECKOUT

SAMPLES = CHECKOUT / "tests/input/samples"

# The file, the command that reads it, and what that must print.
FILES = {
    "own/hole.toml": ("show own", "Café doubles\n\nPrint twice the number.\nIt's small.\n", "all: up to 70.5"),
    "steps/statement.md": ("show steps", "Café doubles\n\nPrint 42.\n", "up to 10\n"),
    "steps/steps.toml": ("show steps", "steps: prints the answer\n"),
    "legacy/problem.yaml": ("show legacy", "Café doubles\n", "128 MiB of memory, 4 MiB of output"),
    "legacy/domjudge-problem.ini": ("show legacy", "1.5 s of CPU"),
    "legacy/data/secret/a/testdata.yaml": ("show legacy", "secret/a: up to 30\n"),
    "icpc/problem.yaml": ("show icpc", "Café doubles\n", "1.5 s of CPU", "secret/a: up to 30\n"),
    "icpc/data/secret/b/test_group.yaml": ("show icpc", "secret/b: up to 70\n"),
    "polygon/problem.xml": ("show polygon", "Café doubles\n", "1.5 s of CPU", "b: up to 70\n"),
    "scratch/tests.json": ("show scratch/tests.json", "1.5 s of CPU"),
    "event/event.toml": ("board event --json", "Open", "2090-01-31T16:00:00Z"),
    "profile/bunker/profiles/mine.toml": ("languages", "mine"),
    "task/task.yaml": ("task task/task.yaml", r'"id":"caf\u00e9"', r'"output":"42\n"'),
    "task/task.json": ("task task/task.json", r'"id":"caf\u00e9 \ud83d\ude42"', r'"a":"x\ny\n"'),
}
WAYS = {
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n",
    "with CR alone": lambda text: text.replace("\n", "\r"),
}


def resaved(bunker, name, change=lambda text: text, encoding="utf-8", new_name=None):
    sample = name.split("/")[0]
    shutil.copytree(SAMPLES / sample, bunker.folder / sample)
    if sample == "event":
        shutil.rmtree(bunker.folder / "event/entries")
    bunker.env["XDG_CONFIG_HOME"] = str(bunker.folder / "profile")
    file = bunker.write(name, change((SAMPLES / name).read_text()).encode(encoding))
    file.rename(file.with_name(new_name or file.name))
    return bunker(*FILES[name][0].split())


def assert_read(done, name):
    assert done.returncode == 0 and "Warning" not in done.out, done.out + done.err
    assert [part for part in FILES[name][1:] if part not in done.out] == [], done.out


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", FILES)
def test_an_editors_marks_change_nothing(bunker, name, way):
    assert_read(resaved(bunker, name, WAYS[way]), name)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".xml")])
def test_utf16_is_refused_with_the_remedy(bunker, name, encoding):
    done = resaved(bunker, name, encoding=encoding)
    assert done.returncode == 2 and name.split("/")[-1] in done.err and "UTF-8" in done.err


@pytest.mark.parametrize("name, new_name", [
    ("icpc/problem.yaml", "Problem.YML"), ("icpc/data/secret/b/test_group.yaml", "test_group.yml"),
    ("legacy/data/secret/a/testdata.yaml", "TestData.yml"), ("polygon/problem.xml", "PROBLEM.XML"),
    ("event/event.toml", "Event.toml")])
def test_another_spelling_of_the_name_is_found(bunker, name, new_name):
    assert_read(resaved(bunker, name, new_name=new_name), name)


@pytest.mark.parametrize("name", ["own/hole.toml", "icpc/problem.yaml", "legacy/data/secret/a/testdata.yaml",
                                  "event/event.toml"])
def test_a_name_that_an_editor_added_to_is_not_passed_over(bunker, name):
    done = resaved(bunker, name, new_name=name.split("/")[-1] + ".txt")
    assert done.returncode == 2 and f"{name}.txt: take the .txt off its name" in done.err


def test_nor_is_that_of_a_case(bunker):
    bunker.write("own/small/3.in.txt", "3")
    shutil.copytree(SAMPLES / "own", bunker.folder / "own", dirs_exist_ok=True)
    assert "own/small/3.in.txt is not a case" in bunker("show", "own").out


@pytest.mark.parametrize("name, typed, pasted, encoding, message", [
    ("own/hole.toml", '"1.5s"', "“1.5s”", "utf-8", "hole.toml:7: .*use straight quotes"),
    ("own/hole.toml", "golf = ", "golf\u00a0= ", "utf-8", "hole.toml:10: .*use plain spaces"),
    ("own/hole.toml", "", "", "cp1252", "hole.toml:2: .*save the file as UTF-8"),
    ("legacy/problem.yaml", "  memory", "\tmemory", "utf-8", "problem.yaml:8: .*indent with spaces"),
    ("legacy/problem.yaml", "  ", "\u00a0\u00a0", "utf-8", "problem.yaml:6: .*use plain spaces"),
    ("legacy/problem.yaml", ": max", ":\u00a0max", "utf-8", "problem.yaml:6: .*no-break space"),
    ("legacy/problem.yaml", "name:", "```yaml\nname:", "utf-8", "problem.yaml:1: .*remove the fence"),
    ("task/task.json", '"path": "a",', '"path": "a",,', "utf-8", "task.json:8: .*unexpected ','"),
    ("legacy/problem.yaml", "limits:", "---\nlimits:", "utf-8", "problem.yaml:8: .*follows the document's end"),
    ("legacy/problem.yaml", "  output: 4", "  memory: 4", "utf-8", 'problem.yaml:9: "memory" is given twice'),
])
def test_what_an_editor_hardly_shows_is_named(bunker, name, typed, pasted, encoding, message):
    done = resaved(bunker, name, lambda text: text.replace(typed, pasted), encoding)
    assert done.returncode == 2 and re.search(message, done.err), done.err


def test_a_whole_number_may_have_a_point(bunker):
    name = "legacy/problem.yaml"
    assert_read(resaved(bunker, name, lambda text: text.replace("128", "128.0")), name)
