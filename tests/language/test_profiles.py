"""A user's own profiles, and the toolchain's version."""
import json
import os
import re
import tempfile
from pathlib import Path

import pytest

from toolchains import add_profile, make_hole, need, prints
from rig import CHECKOUT

CAT = 'extensions = [".x"]\nrun.command = ["cat", "{source}"]\n'
# Every run of this gives another version.
UNIQUE = 'version = ["od", "-An", "-N8", "-tx8", "/dev/urandom"]\n'


@pytest.fixture
def host_folder():
    """Outside /tmp, where the sandbox has a folder of its own."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def documented(name):
    """The profile that docs/languages.md gives under that file name."""
    page = (CHECKOUT / "docs/languages.md").read_text()
    return re.search(rf"```toml\n# ~/.config/bunker/profiles/{name}.toml\n(.*?)```", page, re.S)[1]


def test_the_documented_new_language_works(bunker):
    need("python")
    add_profile(bunker, "awk", documented("awk"))
    source = bunker.write("fizz.awk", 'BEGIN { for (i = 1; i <= NUM; i++) '
                                      '{ s = (i % 3 ? "" : "Fizz") (i % 5 ? "" : "Buzz"); print s ? s : i } }')
    result = bunker.judge("auto", "fizzbuzz", source)
    assert (result["language"], result["verdict"]) == ("awk", "AC"), result


def test_the_documented_python_sees_its_own_packages(bunker, host_folder):
    need("python")
    packages = bunker.write(host_folder / "numpy.py", "answer = 42").parent
    add_profile(bunker, "numpy", documented("numpy").replace("/opt/numpy", str(packages)))
    hole, source = prints(bunker, "42"), bunker.write("a.py", "import numpy\nprint(numpy.answer)")
    assert bunker.judge("numpy", hole, source)["verdict"] == "AC"
    usual = bunker.judge("auto", hole, source)
    assert (usual["language"], usual["verdict"]) == ("python", "RTE")


def test_a_profile_of_a_bundled_name_changes_only_what_it_says(bunker):
    add_profile(bunker, "Bash", '\ufeffextends = "bash"\r\n[run.environment]\r\nLIMIT = "{memory_mib}"\r\n')
    source = bunker.write("a", "#!/bin/bash\necho $LIMIT")
    assert bunker.judge("auto", prints(bunker, "100"), source, "--memory-limit", "100M")["verdict"] == "AC"
    listed = json.loads(bunker("languages", "--json").out)
    assert [each["title"] for each in listed if each["name"] == "bash"] == ["Bash"]


@pytest.mark.parametrize("text, message", [
    (CAT + "titel = 'X'", 'x.toml:3: unknown key "titel"; did you mean "title"?'),
    (CAT.replace("{source}", "{sorce}"), 'x.toml:2: unknown placeholder "sorce"; did you mean "source"?'),
    (CAT.replace("{source}", "-f{sources}"), "{sources} must be a word of its own"),
    ('extensions = [".x"]\nrun.command = "cat {source}"', "needs a command as a list of words"),
    (CAT + 'version = "cat --version"', 'x.toml:3: "version" needs a command as a list of words'),
    ('run.command = ["cat"]', "needs its extensions"),
    ('extends = "x"', "extends itself"),
    ('extends = "pyton"', 'did you mean "python"?'),
    (CAT + 'support = ["gone"]', 'there is no file "gone"'),
    (CAT + 'source = "../a"', "needs a name inside the work folder"),
    (CAT + 'host_paths = ["opt"]', "not an absolute path"),
    (CAT + "needs_image = true", 'needs an "image"'),
    (CAT + 'needs = ["no-such-tool"]\nimage = "x:1"', "no no-such-tool under /usr, which the language x needs; "
                                                      "install it, or type: bunker image pull x:1"),
])
def test_a_faulty_profile_is_refused_with_the_cause(bunker, text, message):
    add_profile(bunker, "x", text)
    done = bunker("judge", "x", "hello-world", bunker.write("a", ""))
    assert done.returncode == 2 and message in done.err, done.err


@pytest.mark.namespaces_only
@pytest.mark.parametrize("version", ["5.4", "5.5"])
def test_an_old_php_is_never_the_hosts_php_in_disguise(bunker, version):
    done = bunker("judge", f"php-{version}", "hello-world", bunker.write("a.php", "Hello, World!"))
    assert done.returncode == 2 and f"bunker image pull php:{version}-cli" in done.err
    assert re.search(rf"php-{version} +PHP {version} +yes +missing", bunker("languages").out)


def test_a_list_is_refused_where_the_profile_has_none(bunker):
    add_profile(bunker, "awk", documented("awk"))
    hole = make_hole(bunker, [{"input": [1], "expected": ""}], 'constant = "N"')
    done = bunker("judge", "awk", hole, bunker.write("a", ""))
    assert done.returncode == 2 and "N holds a list" in done.err


def toolchain(bunker, profile=None):
    if profile is not None:
        add_profile(bunker, "x", profile)
    result = bunker.judge("x", "hello-world", bunker.write("a", "Hello, World!"))
    assert result["verdict"] == "AC"
    return result["toolchain"]


@pytest.mark.parametrize("line, expected", [
    ("", None),
    ('version = ["sh", "-c", "echo; echo \' X 1.0 \'; echo more"]', "X 1.0"),
    ('version = ["sh", "-c", "echo X 1.0 >&2"]', "X 1.0"),
    ('version = ["sh", "-c", "echo usage; exit 1"]', None),
    ('version = ["no-such-tool"]', None),
    ('version = ["pwd"]', "/work"),
])
def test_the_version_is_a_first_line_or_null(bunker, line, expected):
    assert toolchain(bunker, CAT + line) == expected
    assert toolchain(bunker) == expected


def test_the_version_is_asked_again_only_when_the_program_changes(bunker, host_folder):
    tool = bunker.write(host_folder / "tool", "#!/bin/sh\n")
    tool.chmod(0o755)
    first = toolchain(bunker, CAT + UNIQUE + f'needs = ["{tool}"]\nhost_paths = ["{tool.parent}"]')
    assert first and toolchain(bunker) == first
    os.utime(tool, (1, 1))
    assert toolchain(bunker) != first


def test_the_version_is_asked_again_when_a_support_file_changes(bunker):
    profile = CAT + 'support = ["number"]\nversion = ["cat", "{given_folder}/number"]'
    for number in "1", "1.1":
        bunker.write("home/.config/bunker/profiles/number", number)
        assert toolchain(bunker, profile) == number


def test_a_damaged_or_missing_cache_only_costs_a_run(bunker):
    first = toolchain(bunker, CAT + UNIQUE)
    [saved] = (bunker.home / ".cache/bunker/versions").iterdir()
    saved.write_text(first[:5])
    assert len(toolchain(bunker)) == len(first)
    bunker.env["XDG_CACHE_HOME"] = str(bunker.write("a file", ""))
    assert toolchain(bunker) != toolchain(bunker)


@pytest.mark.parametrize("more, seen", [
    ("", "both\n"), ('support = ["tool"]', "both\ntool\n"),
    ('support = ["tool"]\ncompile.support = ["tool"]', "both\ntool\n")])
def test_a_run_is_spared_the_compilers_support_files(bunker, more, seen):
    for name in "both", "tool":
        bunker.write(f"home/.config/bunker/profiles/{name}", name)
    add_profile(bunker, "base", """extensions = [".x"]
        support = ["both"]
        compile.support = ["tool"]
        compile.command = ["cat", "{given_folder}/both", "{given_folder}/tool"]
        run.command = ["sh", "-c", "ls {given_folder} | grep -v stdin"]
        """)
    add_profile(bunker, "mine", f'extends = "base"\n{more}')
    result = bunker.judge("mine", prints(bunker, seen), bunker.write("a.x", ""))
    assert (result["compile"]["log"], result["cases"][0]["stdout"]) == ("bothtool", seen)
