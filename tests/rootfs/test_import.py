"""The forms that an image comes in, and what happens when one is damaged."""
import gzip
import json
import os
import subprocess

import pytest

from rig import fixture_file
from rootfs.images import (ARCHITECTURE, MANIFEST, Layout, archive_of, assert_failed, assert_refused, digest, file,
                           for_platform, imported, listed, snapshot, store, symlink, tar, tree_of)

LAYER = tar(file("a", b"content"))


def docker_save(layer=LAYER, tags=("x:latest",), more=()):
    config = json.dumps({"architecture": ARCHITECTURE, "rootfs": {"diff_ids": [digest(LAYER)] * 2}}).encode()
    name = digest(config).removeprefix("sha256:") + ".json"
    index = [{"Config": name, "RepoTags": tags, "Layers": ["1/layer.tar", "2/layer.tar"]}]
    return tar(symlink("2/layer.tar", "../1/layer.tar"), file("1/layer.tar", layer), file(name, config),
               file("manifest.json", json.dumps(index).encode()), *more)


def named(descriptor, name):
    return {**descriptor, "annotations": {"org.opencontainers.image.ref.name": name}}


@pytest.mark.parametrize("archive", [
    archive_of(LAYER), gzip.compress(archive_of(LAYER)), docker_save(), gzip.compress(docker_save()),
    docker_save(tags=None), docker_save(gzip.compress(LAYER)),
    docker_save(more=[file("index.json", b'{"schemaVersion": 2, "manifests": null}')]),
], ids=["oci", "oci.gz", "docker", "docker.gz", "untagged", "compressed layers", "saved by ID"])
def test_an_archive_is_known_by_its_content(bunker, archive):
    done = bunker("image", "import", bunker.write("my image.bin", archive), "x")
    assert done.out.startswith("Imported x: 7 bytes, sha256:"), done.err
    assert snapshot(tree_of(bunker, "x")) == {"a": b"content"}


@pytest.mark.parametrize("algorithm", ["sha256", "sha512"])
def test_a_layout_gives_its_digest_and_environment(bunker, algorithm):
    layout = Layout(algorithm)
    image = layout.image(LAYER, env=["A=1", "PATH=/bin", "UNSET", "A=Zoë = 2"])
    assert bunker("image", "import", layout.write(bunker, image), "x").returncode == 0
    stored = listed(bunker)["x"]
    assert (stored["digest"], stored["environment"]) == (image["digest"], ["A=Zoë = 2", "PATH=/bin"])
    assert (stored["size_bytes"], stored["entries"]) == (7, 1)


@pytest.mark.parametrize("nested", [False, True])
def test_an_index_gives_the_plainest_image_for_this_machine(bunker, nested):
    layout = Layout()
    absent = {"mediaType": MANIFEST, "digest": digest(b"not saved"), "size": 9}
    choices = [for_platform(absent, "mips"), for_platform(absent, os="windows"), for_platform(absent, variant="v9"),
               for_platform(absent, "unknown", os="unknown"), for_platform(layout.image(LAYER))]
    archive = layout.archive(*([layout.index(*choices)] if nested else choices))
    assert snapshot(imported(bunker, archive)) == {"a": b"content"}


def test_an_image_for_another_machine_is_refused(bunker):
    layout = Layout()
    image = layout.image(LAYER, architecture="mips")
    for archive in layout.archive(image), layout.archive(for_platform(image, "mips")):
        assert_refused(bunker, archive, f"the image is for linux/mips, and this machine is linux/{ARCHITECTURE}")


def test_one_of_several_images_is_chosen_by_name(bunker):
    layout = Layout()
    one, two = (layout.image(tar(file(name))) for name in ["one", "two"])
    archive = layout.archive(named(one, "first"), named(two, "second"))
    assert_refused(bunker, archive, "it holds 2 images; choose one with --select: first, second")
    assert_refused(bunker, archive, 'did you mean "second"?', "--select", "secnod")
    assert snapshot(imported(bunker, archive, "--select", "second")) == {"two": b""}
    assert snapshot(imported(bunker, layout.archive(named(one, "docker.io/library/x:latest"), two))) == {"one": b""}
    assert snapshot(imported(bunker, layout.archive(named(two, "1.0"), named(two, "latest")))) == {"two": b""}


@pytest.mark.parametrize("part", ["the manifest", "the image's configuration", "layer 2 of 2"])
@pytest.mark.parametrize("harm, message", [
    (lambda blob: blob[:-1] + b"\xff", "{} is damaged: its digest is"),
    (lambda blob: blob[:-1], "{} is damaged: it has"),
    (lambda blob: None, "is missing"),
], ids=["changed", "short", "missing"])
def test_every_blob_is_checked(bunker, part, harm, message):
    layout = Layout()
    image = layout.image(tar(file("first")), LAYER)
    manifest = layout.document(image)
    name = {"the manifest": image, "layer 2 of 2": manifest["layers"][1]}.get(part, manifest["config"])["digest"]
    if harmed := harm(layout.blobs.pop(name)):
        layout.blobs[name] = harmed
    assert_refused(bunker, layout.archive(image), message.format(part))


@pytest.mark.parametrize("archive, message", [
    (b"", "neither index.json nor manifest.json"),
    (b"<?php echo 1;\n" * 99, "is not a tar archive"),
    (LAYER, "neither index.json nor manifest.json"),
    (archive_of(LAYER)[:600], "ends in the middle"),
    (archive_of(LAYER)[:1024], "cut short"),
    (gzip.compress(archive_of(LAYER))[:-99], "the archive is damaged"),
    (archive_of(b"no tar" * 200), "layer 1 of 1 is damaged, or is not a tar archive"),
    (archive_of(LAYER, rootfs={"diff_ids": [digest(b"")]}), "the content of layer 1 of 1 is damaged"),
    (archive_of(LAYER, rootfs={"diff_ids": []}), "lists 1 layer, and its configuration 0"),
    (archive_of(*[b""] * 1001), "more than 1000 layers"),
    (archive_of(LAYER, env="A=1"), 'expected a list at "Env"'),
    (archive_of(LAYER, env=["A=\0"]), "is not KEY=VALUE"),
    (docker_save(LAYER.replace(b"content", b"changed")), "the content of layer 1 of 2 is damaged"),
    (Layout().archive(), "it holds no image"),
    (Layout().archive({"digest": "sha256:../../index.json"}), "not a SHA-256 or SHA-512 digest"),
    (tar(file("index.json", b"{")), "index.json is not valid JSON"),
    (tar(file("index.json", b"[" * 500_000 + b"]" * 500_000)), "index.json: the JSON is nested more than 32 deep"),
    (tar(file("index.json", b" " * (9 << 20))), "larger than 8 MiB"),
    (tar(file("manifest.json", b'[{"Config": "../lease"}]')), "leads outside the image"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_not_a_sound_image_is_refused(bunker, archive, message):
    assert_refused(bunker, archive, message)


def test_an_artifact_is_not_taken_for_an_image(bunker):
    layout = Layout()
    chart = {"schemaVersion": 2, "config": layout.add({}, "application/vnd.cncf.helm.config.v1+json"), "layers": []}
    assert_refused(bunker, layout.archive(layout.add(chart, MANIFEST)), "this is not a container image")


def test_a_fifo_in_a_layout_is_not_waited_on(bunker):
    os.mkfifo(bunker.folder / "index.json")
    assert_failed(bunker, bunker("image", "import", ".", "x"), "neither index.json nor manifest.json")


@pytest.mark.parametrize("source, name, message", [
    ("absent.tar", "x", "cannot read absent.tar: No such file"),
    ("-", "PHP", "in lower case"),
    ("-", "../x", "is not an image name"),
    ("-", "host", "no image can be called host"),
    ("-", "x@" + digest(b""), "only a pulled image is named by a digest"),
])
def test_a_bad_command_line_creates_no_store(bunker, source, name, message):
    assert_failed(bunker, bunker("image", "import", source, name, stdin=archive_of(LAYER)), message)
    assert not store(bunker).exists()


def describe(tree):
    """Each entry's type, time, size, link target and count of names. umoci puts empty files in place of devices."""
    lines = subprocess.check_output(["find", "-path", "./dev/*", "-o", "-type", "d", "-printf", r"%p %T@\n", "-o",
                                     "-printf", r"%p %y %T@ %s %l %n\n"], cwd=tree)
    return set(lines.splitlines())


def test_a_real_image_unpacks_as_umoci_unpacks_it(bunker):
    fixture = fixture_file("php-image")
    theirs = bunker.folder / "umoci"
    subprocess.run(["umoci", "raw", "unpack", "--rootless", "--image", f"{fixture}/layout:latest", theirs], check=True)
    for source in "layout", "oci.tar", "docker.tar":
        assert bunker("image", "import", fixture / source, "php").returncode == 0
        tree = tree_of(bunker, "php")
        assert describe(tree) == describe(theirs)
        subprocess.run(["diff", "-rq", "--no-dereference", "--exclude=dev", tree, theirs], check=True)
        assert (tree / "etc/motd").exists() and not (tree / "usr/share/doc").exists()
        assert "LANG=C.UTF-8" in listed(bunker)["php"]["environment"]
    bunker("image", "remove", "php")
    subprocess.run(["rm", "-rf", theirs], check=True)
