"""The PHP client as Composer installs it."""
import hashlib
import json

import pytest

from clients.installing import copy_of, run
from rig import CHECKOUT


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A program that asks for bizgolf by name gets the client in its place."""
    folder = tmp_path_factory.mktemp("php")
    repositories = [{"type": "path", "url": str(copy_of("php", folder)), "options": {"symlink": False}},
                    {"packagist.org": False}]
    (folder / "composer.json").write_text(json.dumps({
        "repositories": repositories, "require": {"nubs/bizgolf": "dev-master", "bunker/client": "*"}}))
    run(folder, "composer", "install", "--no-interaction")
    return folder


def evaluate(project, expression, entry="", **variables):
    """Its value, with no warning on the way. The file entry.php holds `entry`."""
    (project / "entry.php").write_bytes(entry.encode("latin-1"))
    done = run(project, "php", "-d", "error_reporting=-1", "-d", "display_errors=stderr", "-d", "memory_limit=128M",
               "-r", f"""require 'vendor/autoload.php';
                   use function Bizgolf\\{{createImage, execute, judge, loadHole}};
                   try {{ $value = {expression}; }} catch (Exception $error) {{ $value = $error->getMessage(); }}
                   echo json_encode($value, JSON_INVALID_UTF8_SUBSTITUTE);""", **variables)
    assert done.stderr == ""
    return json.loads(done.stdout)


def judged(project, hole, entry, language="php"):
    return evaluate(project, f"judge(loadHole({hole}), '{language}', 'entry.php')", entry)


@pytest.mark.parametrize("name", ["hello-world", "fizzbuzz", "ucwords", "99-bottles-of-beer-on-the-wall"])
def test_each_bundled_hole_takes_its_example_and_no_wrong_entry(project, name):
    assert judged(project, repr(name), (CHECKOUT / f"holes/{name}/solutions/example.php").read_text())["result"] is True
    assert judged(project, repr(name), "no")["result"] is False


def test_the_holes_have_bizgolfs_values(project):
    song = evaluate(project, "loadHole('99-bottles-of-beer-on-the-wall')['sample']")
    digest = hashlib.sha256(song.encode()).hexdigest()
    assert digest == "aae36ff5c38907c656fd8238cf165666d0ced8a3d01855a95f1ac5af4aa6a92a"
    numbers = evaluate(project, "loadHole('fizzbuzz')['constantValues']()")
    assert numbers[:2] == [100, 1000] and len(numbers) == 10 and all(100 < n < 1000 for n in numbers[2:])
    first, *sentences = evaluate(project, "loadHole('ucwords')['constantValues']()")
    assert first == "h e ll o, world!" and len(set(sentences)) == 9
    assert all(5 <= len(each.split()) <= 20 and each[-1] in ".!?" for each in sentences)


def test_a_hole_of_closures_stops_at_its_first_failing_value(project):
    hole = """function ($helpers) { $factor = 2; return [
        'constantName' => function () { return 'MAX'; },
        'constantValues' => function () use ($helpers) { return [1, 2, 3, strlen($helpers['randomWord']())]; },
        'sample' => function ($n) use ($factor) { return '#' . $factor * $n; },
        'trim' => function ($text) { return trim($text, '#!'); }]; }"""
    assert judged(project, hole, "<?=2*MAX?>!!")["result"] is True
    assert judged(project, hole, "<?fputs(STDERR,'said');echo MAX<3?2*MAX:'0!';") == {
        "result": False, "exitStatus": 0, "output": "0", "sample": "6", "stderr": "said", "constantName": "MAX",
        "constantValue": 3, "constants": {"MAX": 3}}


def test_values_arrive_as_they_are(project):
    hole = r"""['constants' => ['A' => ["it's \xff\0", 1.0, true, [1, ['$b']]], 'B' => [7]],
                'sample' => fn ($a, $b) => serialize($a) . $b]"""
    result = judged(project, hole, "<?=serialize(A),B;")
    assert (result["result"], result["constants"]) == (True, {"A": [1, ["$b"]], "B": 7})
    assert judged(project, r"""['sample' => "\xff"]""", "\xfe")["result"] is False
    assert judged(project, r"""['sample' => "\xff"]""", "\xff")["result"] is True


@pytest.mark.parametrize("entry, language, status, said", [
    ("Hello, World!<?exit(3);", "php", 3, ""), ("<?if", "php", 255, "Parse error"),
    ("<?system('echo Hello, World!');", "php", 255, "system"), ("echo Hello, World!; kill -SEGV $$", "bash", 139, ""),
    ("Hello, World!<?sleep(99);", "php", None, ""), ("Hello, World!<?=str_repeat(' ',2<<20),'x';", "php", 0, ""),
    ("<?for(;;){echo$s=str_repeat(~'\0',9999);fputs(STDERR,$s);}", "php", 137, "")])
def test_a_run_that_goes_wrong_fails(project, entry, language, status, said):
    result = judged(project, "'hello-world'", entry, language)
    assert (result["result"], result["exitStatus"], result["constantName"]) == (False, status, None)
    assert said in result["stderr"]


def test_a_holes_features_are_disabled(project):
    assert "ucwords" in judged(project, "'ucwords'", "<?=ucwords(STR);")["stderr"]


def test_create_image_prepares_a_submission_or_throws(project):
    for constants in ("'N', 4", "['N' => 4]"):
        assert evaluate(project, f"execute(createImage('php', 'entry.php', {constants}))", "<?=N*N;") == {
            "exitStatus": 0, "output": "16", "stderr": ""}
    assert evaluate(project, "createImage('php', 'entry.php')", "<?for(;;);")["tagName"].startswith("php-")
    assert "cannot read the script gone.php" in evaluate(project, "createImage('php', 'gone.php')")
    assert "unknown language" in evaluate(project, "createImage('cobol', 'entry.php')")
    assert "not null" in evaluate(project, "createImage('php', 'entry.php', 'N')")


def test_what_is_not_the_submissions_fault_throws(project):
    assert "unknown hole" in evaluate(project, "loadHole('../src/bizgolf')")
    assert "no value for the constant N" in judged(project, "['constantName' => 'N', 'sample' => '']", "")
    assert "cannot start /nonexistent" in evaluate(project, "createImage('php', 'entry.php')", BUNKER="/nonexistent")


def test_the_general_call(project):
    request = "['language' => 'bash', 'source' => 'echo 5', 'cases' => [[]]]"
    result = evaluate(project, f"(new Bunker\\Judge())->call({request})")
    assert result["cases"][0]["stdout"] == "5\n"


@pytest.mark.parametrize("entry, status", [("Hello, World!", 0), ("Hello", 1)])
def test_bizgolfs_command(project, entry, status):
    (project / "entry.php").write_text(entry)
    assert run(project, "vendor/bin/judge", "php", "hello-world", "entry.php", status=status).stderr == ""
