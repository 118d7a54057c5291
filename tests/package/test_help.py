"""--help, the manual page and the completion, for every command that the executable lists."""
import re
import shlex
import subprocess

import pytest

from rig import EXECUTABLE


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def helps_from(*command):
    text = output(EXECUTABLE, *command, "--help")
    yield " ".join(["bunker", *command]), text
    for name in listed_in(text):
        yield from helps_from(*command, name)


def listed_in(text):
    return re.findall(r"^  ([a-z][\w-]*)  ", text, re.MULTILINE) if "[--help] ..." in text else []


def options_in(text):
    return set(re.findall(r"(?:^  |,)(--?[a-z][\w-]*)", text.partition("\nOptions:\n")[2], re.MULTILINE))


@pytest.fixture(scope="module")
def helps():
    found = dict(helps_from())
    assert {"bunker judge", "bunker diff-loose", "bunker image pull"} <= set(found)
    assert {"-h", "--help", "--seed", "--time-limit"} <= options_in(found["bunker judge"])
    return found


def example_in(text):
    return text.partition("\nExample:\n")[2].strip()


def test_every_help_has_an_example_of_its_command_with_its_own_options(helps):
    for command, text in helps.items():
        assert command in example_in(text), command
        if not listed_in(text):
            words = shlex.split(example_in(text).partition(command)[2].partition(" -- ")[0])
            assert {word for word in words if re.match("--?[a-z]", word)} <= options_in(text), command


def test_help_before_a_command_gives_its_help(helps):
    for command, text in helps.items():
        assert output(EXECUTABLE, "help", *command.split()[1:]) == text
    assert output(EXECUTABLE, "help", "run", "--", "echo") == helps["bunker run"]


def test_the_manual_page_has_every_command_option_and_example(helps, prefix):
    page = output("groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=300n", prefix / "share/man/man1/bunker.1")
    sections = {re.match("bunker( [a-z-]+)+", section)[0]: section
                for section in re.split(r"^   (?=bunker )", page, flags=re.MULTILINE)[1:]}
    assert set(sections) == {command for command, text in helps.items() if not listed_in(text)}
    for command, section in sections.items():
        assert options_in(helps[command]) - {"-h", "--help"} <= set(re.findall(r"--?[a-z][\w-]*", section)), command
        assert example_in(helps[command]) in section, command
    assert output(EXECUTABLE, "--version").strip() in page


@pytest.fixture
def complete(prefix, tmp_path):
    """What Tab offers at the end of a line. Nothing means that bash offers files."""
    def offered(line):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _bunker "$1" "${!#}"; echo "${COMPREPLY[@]}"'
        return set(output("/bin/bash", "-c", script, prefix / "share/bash-completion/completions/bunker",
                          *line.split(" "), cwd=tmp_path, env={"PATH": f"{prefix}/bin:/usr/bin:/bin"}).split())
    return offered


def test_completion_offers_every_command_and_option(helps, complete):
    for command, text in helps.items():
        if listed_in(text):
            assert {word for word in complete(f"{command} ") if word[0] != "-"} == set(listed_in(text)), command
        else:
            assert complete(f"{command} -") == options_in(text), command


@pytest.mark.parametrize("line, offered", [
    ("bunker ju", {"judge"}),
    ("bunker nonsense ", set()),
    ("bunker judge py", {"pypy", "python"}),
    ("bunker judge au", {"auto"}),
    ("bunker judge php fi", {"fizzbuzz", "first"}),
    ("bunker judge --seed 7 --json php fizz", {"fizzbuzz"}),
    ("bunker judge --seed = 7 php fizz", {"fizzbuzz"}),
    ("bunker judge --rootfs php : 8 php fizz", {"fizzbuzz"}),
    ("bunker judge php fizzbuzz ", set()),
    ("bunker judge --rootfs ", {"auto", "host"}),
    ("bunker batch hw --language ru", {"ruby", "rust"}),
    ("bunker show qu", {"quine"}),
    ("bunker run -- ls -", set()),
])
def test_completion_knows_what_stands_in_each_place(complete, tmp_path, line, offered):
    (tmp_path / "first").mkdir()
    assert complete(line) == offered
