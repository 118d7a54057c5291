"""What the entries of a layer do to the tree."""
import bz2
import gzip
import itertools
import lzma
import os
import subprocess
import tarfile

import pytest

from rootfs.images import (archive_of, assert_refused, entry, file, folder, hard_link, imported, snapshot, symlink,
                           tar)

BASE = [folder("a"), file("a/old", b"1"), folder("a/sub"), file("a/sub/old", b"2"), symlink("link", "a")]
OLD = {"old": b"1", "sub": {"old": b"2"}}


@pytest.mark.parametrize("upper, expected", [
    ([file(".wh.a"), file(".wh.link")], {}),
    ([file(".wh.absent"), file("gone/.wh.x"), file("a/old/.wh.x")], {"a": OLD, "link": "a"}),
    ([file("a/.wh..wh..opq"), folder("a/sub"), file("a/sub/new")], {"a": {"sub": {"new": b""}}, "link": "a"}),
    ([file(".wh..wh..opq"), file("new")], {"new": b""}),
    ([file(".wh.a"), file("a/new")], {"a": {"new": b""}, "link": "a"}),
    ([file("a/.wh.old"), file("a/old", b"3")], {"a": {**OLD, "old": b"3"}, "link": "a"}),
    ([folder("link"), file("link/.wh..wh..opq")], {"a": OLD, "link": {}}),
    ([file(".wh.link"), file("link/new")], {"a": OLD, "link": {"new": b""}}),
])
def test_whiteouts_hide_only_lower_layers_in_any_order(bunker, upper, expected):
    for order in itertools.permutations(upper):
        assert snapshot(imported(bunker, archive_of(tar(*BASE), tar(*order)))) == expected


@pytest.mark.parametrize("upper, expected", [
    ([file("a", b"3")], {"a": b"3", "link": "a"}),
    ([folder("a")], {"a": OLD, "link": "a"}),
    ([folder("a/old")], {"a": {**OLD, "old": {}}, "link": "a"}),
    ([file("link", b"3")], {"a": OLD, "link": b"3"}),
    ([file("link/new")], {"a": {**OLD, "new": b""}, "link": "a"}),
    ([file("/b//./c/../d")], {"a": OLD, "link": "a", "b": {"d": b""}}),
    ([entry("a", tarfile.CHRTYPE), entry("b", tarfile.BLKTYPE), entry("c", tarfile.FIFOTYPE), hard_link("d", "c")],
     {"link": "a"}),
    ([folder(".wh..wh.plnk"), file(".wh..wh.plnk/7.1", b"3"), file(".wh..wh.aufs"), hard_link("a", ".wh..wh.plnk/7.1")],
     {"a": b"3", "link": "a"}),
])
def test_an_entry_replaces_what_was_there_but_folders_merge(bunker, upper, expected):
    assert snapshot(imported(bunker, archive_of(tar(*BASE), tar(*upper)))) == expected


def test_hard_links_share_a_file_until_one_name_is_replaced(bunker):
    lower = tar(file("a", b"old"), hard_link("b", "./a"), symlink("s", "a"), hard_link("a", "a"))
    tree = imported(bunker, archive_of(lower, tar(hard_link("c", "/b"), hard_link("t", "s"), file("a", b"new"))))
    assert snapshot(tree) == {"a": b"new", "b": b"old", "c": b"old", "s": "a", "t": "a"}
    assert (tree / "b").samefile(tree / "c") and (tree / "b").stat().st_nlink == 2


def test_everyone_can_read_everything_and_nothing_is_setuid(bunker):
    modes = {0o000: 0o644, 0o600: 0o644, 0o666: 0o644, 0o700: 0o755, 0o010: 0o755, 0o6755: 0o755}
    lower = tar(folder(".", mode=0), folder("shut", mode=0), folder("shut/ro", mode=0o3555, uid=7),
                *(file(f"shut/ro/{mode}", b"x", mode=mode, uid=4242, gid=4242) for mode in modes))
    tree = imported(bunker, archive_of(lower, tar(file("shut/ro/implied/later"))), umask=0o077)
    for mode, expected in modes.items():
        status = (tree / f"shut/ro/{mode}").stat()
        assert (status.st_mode & 0o7777, status.st_uid) == (expected, os.getuid())
    assert {(tree / name).stat().st_mode & 0o7777 for name in ["", "shut", "shut/ro", "shut/ro/implied"]} == {0o755}
    assert bunker("image", "remove", "x").returncode == 0 and not tree.exists()


def test_modification_times_are_kept(bunker):
    lower = tar(folder("d", mtime=1000), file("d/f", mtime=2000.5), symlink("d/s", "f", mtime=3000))
    tree = imported(bunker, archive_of(lower, tar(file("d/later"))))
    assert [(tree / name).lstat().st_mtime for name in ["d", "d/f", "d/s"]] == [1000, 2000.5, 3000]


@pytest.mark.parametrize("dialect", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_names_keep_their_bytes(bunker, dialect, locale):
    names = ["Zo\u00eb", "Zoe\u0308", "\u65e5\u672c", os.fsdecode(b"latin\xe9"), "new\nline", "back\\slash", "n" * 255]
    links = [make(f"{make.__name__}/{name}", name) for make in (symlink, hard_link) for name in names]
    layer = tar(*(file(name, os.fsencode(name)) for name in names), *links, dialect=dialect)
    files = {name: os.fsencode(name) for name in names}
    tree = imported(bunker, archive_of(layer), env={**bunker.env, "LC_ALL": locale})
    assert snapshot(tree) == {**files, "hard_link": files, "symlink": {name: name for name in names}}


def test_extended_attributes_are_left_out(bunker):
    attributes = {"SCHILY.xattr.security.capability": "\x01\x00\x00\x02\x00 ", "SCHILY.xattr.user.note": ""}
    tree = imported(bunker, archive_of(tar(file("ping", b"x", pax_headers=attributes))))
    assert snapshot(tree) == {"ping": b"x"}
    assert not {"security.capability", "user.note"} & set(os.listxattr(tree / "ping"))


@pytest.mark.parametrize("size", [0, 1, 511, 512, 70000])
def test_a_tar_may_stop_at_its_last_byte(bunker, size):
    layer = tar(file("last", b"x" * size))[:512 + size]
    assert snapshot(imported(bunker, archive_of(layer))) == {"last": b"x" * size}


@pytest.mark.parametrize("length", [100, 400, 512, 1500, 512 + 2999])
def test_a_tar_that_stops_sooner_is_damaged(bunker, length):
    assert_refused(bunker, archive_of(tar(file("last", b"x" * 3000))[:length]), "layer 1 of 1 is damaged")


def zstd(content):
    return subprocess.run(["zstd", "-c"], input=content, stdout=subprocess.PIPE, check=True).stdout


def gzip_in_two_members(content):
    return gzip.compress(content[:700]) + gzip.compress(content[700:])


def zstd_with_a_skippable_frame(content):
    return zstd(content[:700]) + zstd(content[700:]) + b"\x50\x2a\x4d\x18\x02\x00\x00\x00hi"


@pytest.mark.parametrize("compress", [bytes, gzip.compress, gzip_in_two_members, zstd, zstd_with_a_skippable_frame,
                                      lzma.compress, bz2.compress])
def test_layers_may_be_compressed_or_empty(bunker, compress):
    archive = archive_of(tar(file("a", b"1" * 999)), b"", bytes(1024), tar(file("b", b"2")), compress=compress)
    assert snapshot(imported(bunker, archive)) == {"a": b"1" * 999, "b": b"2"}


@pytest.mark.parametrize("dialect", ["gnu", "posix"])
def test_a_sparse_file_keeps_its_holes_and_counts_in_full(bunker, dialect):
    with open(bunker.folder / "sparse", "wb") as sparse:
        sparse.seek(1 << 20)
        sparse.write(b"middle")
        sparse.truncate(3 << 20)
    layer = subprocess.check_output(["tar", "-cS", "--format", dialect, "-f", "-", "sparse"], cwd=bunker.folder)
    assert len(layer) < 1 << 20
    assert_refused(bunker, archive_of(layer), "more than 2 MiB", "--size-limit", "2M")
    assert snapshot(imported(bunker, archive_of(layer))) == {"sparse": (bunker.folder / "sparse").read_bytes()}


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("split", [False, True])
def test_a_link_never_leads_out_of_the_image(bunker, relative, split):
    outside = bunker.write("outside/kept", "mine").parent
    before = (outside / "kept").stat()
    target = "../" * 30 + str(outside) if relative else outside
    links = [symlink("out", target), symlink("kept", f"{target}/kept")]
    through = [file("out/new"), file("out/.wh.kept"), file("out/.wh..wh..opq"), file("kept", b"theirs", mode=0o777)]
    tree = imported(bunker, archive_of(*([tar(*links), tar(*through)] if split else [tar(*links, *through)])))
    assert snapshot(tree / outside.relative_to("/")) == {"new": b""}
    assert (outside / "kept").stat() == before and snapshot(outside) == {"kept": b"mine"}


def test_a_hard_link_reaches_no_file_outside(bunker):
    secret = bunker.write("outside/secret", "mine")
    for entries in [hard_link("x", secret)], [symlink("out", secret.parent), hard_link("x", "out/secret")]:
        assert_refused(bunker, archive_of(tar(*entries)), "which is not a file of the image")


@pytest.mark.parametrize("entries, message", [
    ([file("../x")], '"../x" leads outside the image'),
    ([file("a/../../x")], "leads outside the image"),
    ([hard_link("x", "../lease")], "leads outside the image"),
    ([file("a/.wh...")], "names no file"),
    ([file(".wh.")], "names no file"),
    ([symlink(".", "a")], "root is not a folder"),
    ([file("a"), file("a/b")], '"a/b" lies beneath something that is not a folder'),
    ([folder("a"), hard_link("b", "a")], "not a file of the image"),
    ([symlink("a", "b"), symlink("b", "a"), file("a/c")], "loop of links"),
    ([symlink("a", "")], "empty or too long"),
    ([symlink("a", "b/" * 2048)], "empty or too long"),
    ([file("n" * 256)], "is too long"),
    ([file("abc/" * 1024 + "x")], "is too long"),
    ([file("a/" * 128 + "x")], "more than 128 levels deep"),
    ([file("../\x1b[2J")], "leads outside"),
])
def test_a_senseless_entry_is_refused_by_name(bunker, entries, message):
    assert_refused(bunker, archive_of(tar(*entries)), message)


def test_a_tree_deeper_than_any_path_can_be_removed(bunker):
    deep = "/".join(["d" * 200] * 15)
    tree = imported(bunker, archive_of(tar(folder(deep), symlink("s", deep), file(f"s/{deep}/f"))))
    assert bunker("image", "remove", "x").returncode == 0 and not tree.exists()


@pytest.mark.parametrize("layers, words, message", [
    ([file("huge", size=1 << 40)[0].tobuf()], [], "more than 16 GiB; --size-limit"),
    ([tar(file("a", bytes(600_000))), tar(file("a", bytes(600_001)))], ["--size-limit", "1M"], "more than 1 MiB"),
    ([tar(file("a")) + bytes(3 << 20)], ["--size-limit", "1M"], "more than 1 MiB"),
    ([tar(file(".wh.a", bytes(3 << 20)))], ["--size-limit", "1M"], "more than 1 MiB"),
    ([tar(*(folder(str(n)) for n in range(21)))], ["--entry-limit", "20"], "more than 20 entries; --entry-limit"),
    ([tar(file("a/" * 30 + "x"))], ["--entry-limit", "20"], "more than 20 entries"),
    ([tar(*(symlink(str(n), "t" * 4000) for n in range(3)))], ["--entry-limit", "20"], "file names take more than"),
], ids=["stated size", "all layers", "after the end", "skipped bytes", "entries", "implied folders", "names"])
def test_an_image_past_a_cap_is_refused(bunker, layers, words, message):
    assert_refused(bunker, archive_of(*layers), message, *words)


def test_an_image_within_the_caps_is_taken(bunker):
    layer = tar(file("big", bytes(1_000_000)), *(folder(str(n)) for n in range(19)))
    assert len(snapshot(imported(bunker, archive_of(layer), "--size-limit", "1M", "--entry-limit", "20"))) == 20
