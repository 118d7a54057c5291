"""The store's commands, and its promises under kills and races."""
import itertools
import resource
import signal
import subprocess
import time

import pytest

from rig import EXECUTABLE, fixture_file
from rootfs.images import archive_of, assert_failed, file, folder, imported, listed, snapshot, store, tar, tree_of

OLD, NEW = archive_of(tar(file("old"))), archive_of(tar(folder("d"), file("d/new", b"1")), tar(file("top")))
OLD_TREE, NEW_TREE = {"old": b""}, {"d": {"new": b"1"}, "top": b""}


def trees(bunker):
    return list(store(bunker).glob("trees/*"))


def test_reading_an_absent_store_creates_nothing(bunker):
    assert listed(bunker) == {}
    assert bunker("image", "list").out.startswith("No images.")
    assert bunker("image", "prune").out == "Nothing to free.\n"
    assert_failed(bunker, bunker("image", "remove", "x"), 'the image "x" is not in the store')
    assert not list(bunker.home.iterdir())


def test_without_a_home_there_are_no_images_and_import_says_why(bunker):
    bunker.env.pop("HOME")
    assert listed(bunker) == {}
    assert_failed(bunker, bunker("image", "import", "-", "x", stdin=OLD), "set HOME or XDG_DATA_HOME")


def test_the_store_is_private_and_follows_xdg(bunker):
    bunker.env["XDG_DATA_HOME"] = str(bunker.folder / "data")
    top = bunker.folder / "data/bunker/images"
    assert imported(bunker, OLD, umask=0).is_relative_to(top)
    assert top.stat().st_mode & 0o777 == 0o700


def test_list_shows_short_names_in_natural_order(bunker):
    for name in "docker.io/library/gcc:12", "gcc:9", "localhost:5000/a/b:latest":
        bunker("image", "import", "-", name, stdin=NEW)
    rows = [line.split() for line in bunker("image", "list").out.splitlines()]
    assert [row[0] for row in rows] == ["NAME", "gcc:9", "gcc:12", "localhost:5000/a/b"]
    assert rows[1][1:] == [listed(bunker)["gcc:9"]["digest"][:19], "1", "byte"]


def test_remove_takes_all_its_names_or_none(bunker):
    for name in "first", "second":
        bunker("image", "import", "-", name, stdin=OLD)
    done = bunker("image", "remove", "first", "secnod")
    assert done.returncode == 2 and 'did you mean "second"?' in done.err
    assert len(listed(bunker)) == 2
    assert bunker("image", "remove", "first", "second:latest", "first").returncode == 0
    assert not listed(bunker) and not trees(bunker)


def test_a_new_import_replaces_the_old_and_a_failed_one_does_not(bunker):
    old = imported(bunker, OLD)
    assert bunker("image", "import", "-", "x", stdin=archive_of(tar(file("../x")))).returncode == 2
    assert snapshot(tree_of(bunker, "x")) == OLD_TREE
    assert snapshot(imported(bunker, NEW)) == NEW_TREE
    assert not old.exists() and len(trees(bunker)) == 1


def test_a_store_of_another_format_is_left_alone(bunker):
    tree = imported(bunker, OLD)
    assert (store(bunker) / "format").read_text() == "1\n"
    (store(bunker) / "format").write_text("2\n")
    for words in ["list"], ["prune"], ["remove", "x"], ["import", "-", "x"]:
        done = bunker("image", *words, stdin=NEW)
        assert done.returncode == 3 and 'has format "2"' in done.err
    assert snapshot(tree) == OLD_TREE


@pytest.mark.parametrize("lost", ["image.json", "lease", "root"])
def test_a_damaged_image_is_named_and_can_be_removed(bunker, lost):
    subprocess.run(["rm", "-r", imported(bunker, OLD).parent / lost], check=True)
    bunker("image", "import", "-", "sound", stdin=NEW)
    done = bunker("image", "list")
    assert done.returncode == 3 and "`bunker image remove x` removes it" in done.err
    assert bunker("image", "remove", "x").returncode == 0
    assert list(listed(bunker)) == ["sound"]


def test_a_failed_write_leaves_nothing(bunker):
    def allow_only_small_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    archive = archive_of(tar(file("big", bytes(200_000))))
    done = bunker("image", "import", "-", "x", stdin=archive, preexec_fn=allow_only_small_files)
    assert_failed(bunker, done, "cannot write to the image store: File too large", status=3)


@pytest.mark.parametrize("replacing", [False, True])
@pytest.mark.parametrize("call", ["mkdir(at)?", "write", "linkat", "symlink(at)?", "rename(at2?)?", "unlink(at)?"])
def test_an_import_killed_at_any_step_leaves_the_image_whole_or_absent(bunker, call, replacing):
    source = bunker.write("new.tar", NEW)
    for count in itertools.count(1):
        subprocess.run(["rm", "-rf", store(bunker)], check=True)
        if replacing:
            imported(bunker, OLD)
        status = subprocess.run(["strace", "-o", "/dev/null", "-e", f"inject=/^{call}$:signal=KILL:when={count}",
                                 EXECUTABLE, "image", "import", source, "x"], env=bunker.env).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        found = snapshot(tree_of(bunker, "x")) if listed(bunker) else None
        assert found in (NEW_TREE, OLD_TREE if replacing else None)
        assert bunker("image", "prune").returncode == 0
        assert len(trees(bunker)) == len(listed(bunker))
        assert snapshot(imported(bunker, NEW)) == NEW_TREE
    assert count > 1


def test_the_next_import_frees_what_a_killed_one_left(bunker):
    with bunker.start("image", "import", "-", "x") as waiting:
        while not list(store(bunker).glob("trees/*/lease")):
            assert waiting.poll() is None
            time.sleep(0.01)
        assert "Still in use: 1 " in bunker("image", "prune").out
        waiting.kill()
    assert len(trees(bunker)) == 1
    assert [imported(bunker, NEW).parent] == trees(bunker)


def test_imports_prunes_and_lists_may_all_run_at_once(bunker):
    sources = [bunker.write("old.tar", OLD), bunker.write("new.tar", NEW)]
    commands = [words for source in sources * 8 for words in (["import", source, "x"], ["prune"], ["list"])]
    for process in [bunker.start("image", *words) for words in commands]:
        _, errors = process.communicate()
        assert process.returncode == 0, errors
    assert snapshot(tree_of(bunker, "x")) in (OLD_TREE, NEW_TREE)
    bunker("image", "prune")
    assert len(trees(bunker)) == 1


def test_a_run_goes_on_when_its_image_is_removed(bunker):
    assert bunker("image", "import", fixture_file("php-image") / "layout", "php").returncode == 0
    script = "echo started; read -r go; php -r 'echo mb_strlen(\"Zoë\");'"
    with bunker.start("run", "--rootfs", "php", "--wall-limit", "200s", "--", "sh", "-c", script) as run:
        assert run.stdout.readline() == b"started\n", run.stderr.read()
        assert "Still in use: 1 " in bunker("image", "remove", "php").out
        assert run.communicate(b"go\n") == (b"3", b"")
    assert bunker("image", "prune").out.startswith("Freed ")
    assert not trees(bunker)
