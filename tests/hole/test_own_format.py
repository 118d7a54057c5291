"""Plain folders, hole.toml and generators, as people write and save them."""
import pytest

ECHO = "import sys; sys.stdout.write(sys.stdin.read())"


def judge(bunker, files, source=ECHO, *options):
    for name, content in files.items():
        bunker.write(f"hole/{name}", content)
    return bunker.judge("python", "hole", bunker.write("e.py", source), "--all", *options)


def refusal(bunker, files):
    for name, content in files.items():
        bunker.write(f"hole/{name}", content)
    done = bunker("judge", "python", "hole", bunker.write("e.py", ECHO))
    assert (done.returncode, done.out) == (2, "")
    return done.err


def test_cases_come_in_natural_order_from_any_depth(bunker):
    names = ["10", "2", "secret/b", "sample/a 1", "Zoë.1"]
    result = judge(bunker, {f"{name}.{ending}": name for name in names for ending in ("in", "ans")})
    assert [(case["name"], case["secret"]) for case in result["cases"]] == [
        ("2", False), ("10", False), ("Zoë.1", False), ("sample/a 1", False), ("secret/b", True)]
    assert result["verdict"] == "AC"


def test_a_secret_folder_is_secret_in_any_letter_case(bunker):
    names = ["Secret/1", "data/SECRET/2", "no-secret/3"]
    result = judge(bunker, {f"{name}.{ending}": name for name in names for ending in ("in", "ans")})
    assert [case["secret"] for case in result["cases"]] == [True, True, False]


def test_an_editors_marks_change_nothing_in_inputs_answers_or_settings(bunker):
    result = judge(bunker, {"Hole.TOML": b'\xef\xbb\xbf\r\ncompare = "Exact"\r\n', "A.IN": b"\xef\xbb\xbfx\r\ny\r\n",
                            "a.Out": b"\xef\xbb\xbfb'x\\ny\\n'\r\n"}, "print(open(0, 'rb').read())")
    assert result["verdict"] == "AC"


@pytest.mark.parametrize("saved, read", [(b"x\ry\r", b"x\ny\n"), (b"x\ry\n", b"x\ry\n"), (b"\xff\r", b"\xff\r"),
                                         (b"x" * 65535 + b"\r\n", b"x" * 65535 + b"\n")], ids=list("abcd"))
def test_a_return_alone_ends_a_line_only_in_text_with_no_line_feed(bunker, saved, read):
    assert judge(bunker, {"1.in": saved, "1.out": repr(read)}, "print(open(0, 'rb').read())")["verdict"] == "AC"


def test_clutter_is_ignored_and_a_lone_answer_is_mentioned(bunker):
    result = judge(bunker, {"1.in": "", "1.out": "", "._1.in": "", "1.in~": "", "2.in.bak": "", "#2.in#": "",
                            "__MACOSX/2.in": "", ".git/2.in": "", "a.out": ""})
    assert len(result["cases"]) == 1
    assert result["warnings"] == ["hole/a.out has no .in file, and is not a case"]


@pytest.mark.parametrize("files, message", [
    ({"1.in": "", "1.out": "", "2.in": ""}, "hole/2.in has no answer; add 2.ans or 2.out"),
    ({"1.in": "", "1.out": "", "1.ans": ""}, "both hole/1.ans and hole/1.out could be the answer"),
    ({"1.in": "", "1.out": "3".encode("utf-16")}, "hole/1.out: the file is UTF-16"),
    ({"notes.txt": ""}, "hole has no cases")])
def test_a_folder_that_is_unclear_is_refused(bunker, files, message):
    assert message in refusal(bunker, files)


def test_a_loop_of_links_is_refused(bunker):
    (bunker.write("hole/1.in", "").parent / "again").symlink_to(".")
    assert "a loop of links" in refusal(bunker, {"1.out": ""})


@pytest.mark.parametrize("line, message", [
    ('time_limt = "2s"', 'unknown key "time_limt"; did you mean "time_limit"?'),
    ('time_limit = "fast"', '"fast" is not a time'),
    ("memory_limit = 256", '"256" is 256 bytes, less than 1M; write it like 256M'),
    ('golf = "yes"', '"golf" must be true or false'),
    ('compare = "token"', 'did you mean "tokens"?'),
    ('trim = "both"', '"both"'),
    ('policy = "gold"', 'unknown policy "gold"; did you mean "golf"?'),
    ('input = "constant"', 'such as constant = "NUM"'),
    ('constant = "X; evil()"', "cannot name a constant"),
    ('generator = "gen.py"', "there is no file hole/gen.py"),
    ("time_limit = 2s", ""),
    ("a" + ".a" * 50000 + " = 1", "more than 1000 dots")], ids=lambda value: value[:20])
def test_a_mistake_in_hole_toml_is_named_with_its_line(bunker, line, message):
    error = refusal(bunker, {"hole.toml": f'title = "T"\n\n{line}\n', "1.in": "", "1.out": ""})
    assert error.startswith("bunker: hole/hole.toml:3: ") and message in error


def test_a_misspelt_feature_is_refused_and_one_that_the_language_lacks_is_mentioned(bunker):
    files = {"hole.toml": 'disable = ["upper-case-words"]', "1.in": "", "1.out": ""}
    assert 'did you mean "upper-case-word"?' in refusal(bunker, files)
    result = judge(bunker, {"hole.toml": 'disable = ["upper-case-word"]'})
    assert result["warnings"] == ["the hole disables upper-case-word, which python cannot disable"]


def test_options_override_the_holes_limits(bunker):
    files = {"hole.toml": 'output_limit = "10"', "1.in": "x" * 20, "1.out": "x" * 20}
    assert judge(bunker, files)["verdict"] == "OLE"
    assert judge(bunker, files, ECHO, "--output-limit", "20")["verdict"] == "AC"


def test_the_comparator_takes_its_flags(bunker):
    files = {"hole.toml": 'compare = "tokens"\ncompare_flags = ["float_tolerance", "0.01"]',
             "1.in": "YES 1.005", "1.out": "yes\n1", "2.in": "1.02", "2.out": "1"}
    assert [case["verdict"] for case in judge(bunker, files)["cases"]] == ["AC", "WA"]


@pytest.mark.parametrize("settings, given, shown, expected", [
    ('input = "arguments"', "a b\r\n-c\r\n\r\n", "sys.argv[1:]", "['a b', '-c']"),
    ('constant = "X"', "15\n", "X", "15"),
    ('constant = "X"', '"15"\n', "X", "'15'"),
    ('constant = "X"', '[1.5, true, ["é"]]', "X", "[1.5, True, ['é']]"),
    ('constant = "X"', "it's \"text\"\n", "X", "'it\\'s \"text\"'")])
def test_a_files_input_arrives_as_the_hole_says(bunker, settings, given, shown, expected):
    result = judge(bunker, {"hole.toml": settings, "1.in": given, "1.out": expected},
                   f"import sys; print(repr({shown}) + sys.stdin.read())")
    assert result["verdict"] == "AC", result["message"]


def test_a_generator_in_any_language_follows_the_fixed_cases(bunker):
    generator = r"""#include <stdio.h>
        int main(int n, char** words) {
            printf("{\"input\": [%s, \"b\"], \"expected\": \"%s\\nb\"}\n\n", words[1], words[1]);
            puts("{\"name\": \"raw\", \"secret\": true, \"stdin_base64\": \"/w==\", \"expected_base64\": \"/w==\"}");
        }"""
    result = judge(bunker, {"hole.toml": 'generator = "gen.c"', "gen.c": generator, "1.in": "", "1.out": ""},
                   "open(1, 'wb').write(open(0, 'rb').read())", "--seed", 7)
    assert [(case["name"], case["verdict"], case["secret"]) for case in result["cases"]] == [
        ("1", "AC", False), ("2", "AC", False), ("raw", "AC", True)]
    assert result["cases"][1]["stdout"] == "7\nb\n"


@pytest.mark.parametrize("generator, message", [
    ("1 / 0", "ZeroDivisionError"), ("(", "was not built"), ("", "printed no case"),
    ("print('{}')", 'line 1: "expected" is missing'), ("print('oops')", "line 1: parse error"),
    ("print([])", "line 1: a case must be a JSON object"),
    ("""print('{"expect": ""}')""", 'did you mean "expected"?'), ("print('[' * 100000)", "nested more than 32 deep"),
    (r"""print('{"expected": "", "args": ["\\u0000"]}')""", "NUL")])
def test_a_broken_generator_is_je(bunker, generator, message):
    result = judge(bunker, {"hole.toml": 'generator = "gen.py"\ngenerator_language = "python"', "gen.py": generator})
    assert (result["verdict"], result["reason"]) == ("JE", "generator") and message in result["message"]
