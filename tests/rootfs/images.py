"""Builds small images for the tests, and reads back what the store made of them."""
import gzip
import hashlib
import io
import json
import os
import platform
import stat
import tarfile
from pathlib import Path

ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
MANIFEST = "application/vnd.oci.image.manifest.v1+json"
INDEX = "application/vnd.oci.image.index.v1+json"


def entry(name, kind=tarfile.REGTYPE, content=b"", **fields):
    header = tarfile.TarInfo(name)
    header.type, header.size = kind, len(content)
    for key, value in fields.items():
        setattr(header, key, value)
    return header, content


def file(name, content=b"", **fields):
    return entry(name, content=content, **fields)


def folder(name, **fields):
    return entry(name, tarfile.DIRTYPE, **fields)


def symlink(name, target, **fields):
    return entry(name, tarfile.SYMTYPE, linkname=str(target), **fields)


def hard_link(name, target):
    return entry(name, tarfile.LNKTYPE, linkname=str(target))


def tar(*entries, dialect=tarfile.PAX_FORMAT):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=dialect, encoding="utf-8") as archive:
        for header, content in entries:
            archive.addfile(header, io.BytesIO(content))
    return buffer.getvalue()


def digest(content, algorithm="sha256"):
    return f"{algorithm}:{hashlib.new(algorithm, content).hexdigest()}"


def fast_gzip(content):
    return gzip.compress(content, 1, mtime=0)


class Layout:
    """Blobs by their digests. Each method that adds one returns its descriptor."""

    def __init__(self, algorithm="sha256"):
        self.blobs = {}
        self.algorithm = algorithm

    def add(self, content, media_type):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.blobs[digest(content, self.algorithm)] = content
        return {"mediaType": media_type, "digest": digest(content, self.algorithm), "size": len(content)}

    def image(self, *layers, env=(), compress=fast_gzip, **config):
        config = {"os": "linux", "architecture": ARCHITECTURE, "config": {"Env": env},
                  "rootfs": {"type": "layers", "diff_ids": [digest(layer, self.algorithm) for layer in layers]},
                  **config}
        return self.add({
            "schemaVersion": 2, "mediaType": MANIFEST,
            "config": self.add(config, "application/vnd.oci.image.config.v1+json"),
            "layers": [self.add(compress(layer), "application/vnd.oci.image.layer.v1.tar+gzip") for layer in layers],
        }, MANIFEST)

    def index(self, *descriptors):
        return self.add({"schemaVersion": 2, "mediaType": INDEX, "manifests": descriptors}, INDEX)

    def document(self, descriptor):
        return json.loads(self.blobs[descriptor["digest"]])

    def files(self, *descriptors):
        return {**{"blobs/" + name.replace(":", "/"): content for name, content in self.blobs.items()},
                "oci-layout": b'{"imageLayoutVersion": "1.0.0"}',
                "index.json": json.dumps({"schemaVersion": 2, "manifests": descriptors}).encode()}

    def archive(self, *descriptors):
        return tar(*(file(name, content) for name, content in self.files(*descriptors).items()))

    def write(self, bunker, *descriptors):
        for name, content in self.files(*descriptors).items():
            bunker.write("layout/" + name, content)
        return bunker.folder / "layout"


def for_platform(descriptor, architecture=ARCHITECTURE, **more):
    return {**descriptor, "platform": {"os": "linux", "architecture": architecture, **more}}


def archive_of(*layers, **options):
    layout = Layout()
    return layout.archive(layout.image(*layers, **options))


def store(bunker):
    return bunker.home / ".local/share/bunker/images"


def listed(bunker):
    done = bunker("image", "list", "--json")
    assert done.returncode == 0, done.err
    return {image["name"]: image for image in json.loads(done.out)}


def tree_of(bunker, name):
    return Path(listed(bunker)[name]["path"])


def imported(bunker, archive, *words, **options):
    """The tree that an archive unpacks to."""
    done = bunker("image", "import", "-", "x", *words, stdin=archive, **options)
    assert done.returncode == 0, done.err
    return tree_of(bunker, "x")


def assert_failed(bunker, done, message, status=2):
    """One line names the cause, and the store holds nothing."""
    assert done.returncode == status, done.err
    assert done.err.splitlines()[-1].startswith("bunker: ") and message in done.err.splitlines()[-1]
    assert not done.stdout
    assert not list(store(bunker).glob("*/*"))


def assert_refused(bunker, archive, message, *words):
    assert_failed(bunker, bunker("image", "import", "-", "x", *words, stdin=archive), message)


def snapshot(tree):
    """A folder as a dict, a file as its bytes, and a symbolic link as its target."""
    mode = tree.lstat().st_mode
    if stat.S_ISDIR(mode):
        return {child.name: snapshot(child) for child in tree.iterdir()}
    assert stat.S_ISLNK(mode) or stat.S_ISREG(mode), tree
    return os.readlink(tree) if stat.S_ISLNK(mode) else tree.read_bytes()
