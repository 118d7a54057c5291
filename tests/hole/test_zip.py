"""A hole in a zip."""
import struct
import zipfile

import pytest

from problems import RIGHT, TIMED, cases

FILES = {"problem.yaml": TIMED, **cases("data/secret", 1)}


@pytest.fixture
def pack(bunker):
    bunker.write("entry.py", RIGHT)
    (bunker.folder / "tmp").mkdir()
    bunker.env["TMPDIR"] = str(bunker.folder / "tmp")

    def pack(files, links=()):
        with zipfile.ZipFile(bunker.folder / "p.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in [*links, *files.items()]:
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (0o120777 if (name, content) in links else 0o100644) << 16
                archive.writestr(entry, content)
        return bunker.folder / "p.zip"
    yield pack
    assert not list((bunker.folder / "tmp").iterdir())


@pytest.mark.parametrize("rename", [str, "Zoë/{}".format, lambda name: name.replace("/", "\\")])
def test_a_zip_is_judged_as_its_folder_is(bunker, pack, rename):
    files = {**{rename(name): text for name, text in FILES.items()}, "__MACOSX/._p": "x"}
    result = bunker.judge("python", pack(files), "entry.py")
    assert (result["verdict"], result["cases"][0]["name"]) == ("AC", "secret/1")


def test_links_within_it_work(bunker, pack):
    result = bunker.judge("python", pack(FILES, [("data/sample", "secret")]), "entry.py")
    assert (result["verdict"], len(result["cases"])) == ("AC", 2)


@pytest.mark.parametrize("name, links", [
    ("../../escaped", []), ("{here}/escaped", []), ("a\\..\\..\\..\\escaped", []), ("out/escaped", [("out", "{here}")]),
    ("out/escaped", [("out", "../../..")]), ("a/b/escaped", [("a", "."), ("a/b", "..")])])
def test_nothing_is_written_outside(bunker, pack, name, links):
    links = [(path, target.format(here=bunker.folder)) for path, target in links]
    done = bunker("judge", "python", pack({**FILES, name.format(here=bunker.folder): "x"}, links), "entry.py")
    assert done.returncode == 2 and "cannot unpack" in done.err
    assert not list(bunker.folder.rglob("escaped"))


@pytest.mark.parametrize("excess, message", [(1, "p.zip unpacks to more than 4 GiB"), (0, "p.zip is damaged")])
def test_one_that_would_unpack_past_the_limit_is_refused(bunker, pack, excess, message):
    """The second file claims all that is left, so one that is within the limit is opened, and found to be short."""
    path = pack({"a": "x" * 77, "b": "x" * 78})
    claim = struct.pack("<II", 78, (4 << 30) - 77 + excess)
    path.write_bytes(path.read_bytes().replace(struct.pack("<II", 78, 78), claim))
    done = bunker("show", "p.zip")
    assert done.returncode == 2 and done.err.startswith(f"bunker: {message}")


@pytest.mark.parametrize("name", ["...zip", "..zip"])
def test_its_own_name_leads_nowhere(bunker, pack, name):
    assert bunker.judge("python", pack(FILES).rename(bunker.folder / name), "entry.py")["verdict"] == "AC"


def test_errors_name_the_file_in_the_zip(bunker, pack):
    pack({**FILES, "problem.yaml": "type: riddle"})
    assert bunker("show", "p.zip").err.startswith("bunker: p.zip/problem.yaml:1: ")


def test_a_damaged_one_is_named(bunker, pack):
    path = pack(FILES)
    path.write_bytes(path.read_bytes()[:100])
    assert "p.zip is damaged, or is not a zip" in bunker("show", "p.zip").err
