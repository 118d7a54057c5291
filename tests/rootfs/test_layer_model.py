"""Random layers unpack to what a plain model says: a dict from each path to its bytes, its link target or FOLDER."""
import random
import tarfile

import pytest

from rootfs.images import archive_of, entry, file, folder, hard_link, imported, snapshot, symlink, tar

FOLDER, DEVICE = object(), object()


class Invalid(Exception):
    pass


def without(paths, top, keep_top=False):
    return {path: value for path, value in paths.items() if path[:len(top)] != top or (keep_top and path == top)}


def resolve(paths, names):
    """The folder that the names lead to. Adds those that are missing on the way."""
    here, names = (), list(names)
    for _ in range(30):
        if not names:
            return here
        name = names.pop(0)
        value = FOLDER if name == ".." else paths.setdefault(here + (name,), FOLDER)
        if value is FOLDER:
            here = here[:-1] if name == ".." else here + (name,)
        elif isinstance(value, str):
            here = () if value.startswith("/") else here
            names = value.strip("/").split("/") + names
        else:
            break
    raise Invalid


def added(paths, path, value):
    paths = dict(paths)
    place = resolve(paths, path[:-1]) + path[-1:]
    return paths if value is FOLDER and paths.get(place) is FOLDER else {**without(paths, place), place: value}


def nested(paths, top=()):
    return {path[-1]: nested(paths, path) if value is FOLDER else value
            for path, value in paths.items() if path[:-1] == top and value is not DEVICE}


def random_path(rng, names="abc"):
    return tuple(rng.choices(names, k=rng.randint(1, 3)))


def random_addition(rng, paths, name):
    content = rng.randbytes(rng.choice([3, 512, 700]))
    target = rng.choice(["", "/"]) + "/".join(random_path(rng, ["a", "b", "c", ".."]))
    choices = [(file(name, content), content), (folder(name), FOLDER), (folder(name), FOLDER),
               (symlink(name, target), target), (entry(name, tarfile.CHRTYPE), DEVICE)]
    if linkable := [path for path, value in paths.items() if value is not FOLDER]:
        source = rng.choice(linkable)
        choices.append((hard_link(name, "/".join(source)), paths[source]))
    return rng.choice(choices)


def random_layer(rng, paths):
    """The entries, and the model after them. The whiteouts act first, and then are shuffled into the rest."""
    whiteouts, entries = [], []
    for _ in range(rng.randint(0, 3)):
        path, opaque = random_path(rng), rng.random() < 0.4
        whiteouts.append(file("/".join(path + (".wh..wh..opq",) if opaque else path[:-1] + (".wh." + path[-1],))))
        paths = without(paths, path, keep_top=opaque)
    for _ in range(rng.randint(0, 16)):
        path = random_path(rng)
        addition, value = random_addition(rng, paths, rng.choice(["", "./", "/"]) + "/".join(path))
        try:
            paths = added(paths, path, value)
        except Invalid:
            continue
        entries.append(addition)
    for whiteout in whiteouts:
        entries.insert(rng.randint(0, len(entries)), whiteout)
    return entries, paths


@pytest.mark.parametrize("seed", range(6))
def test_random_layers_unpack_as_the_model_says(bunker, seed):
    rng = random.Random(seed)
    for _ in range(25):
        layers, paths = [], {}
        for _ in range(rng.randint(2, 5)):
            entries, paths = random_layer(rng, paths)
            layers.append(tar(*entries))
        assert snapshot(imported(bunker, archive_of(*layers))) == nested(paths)
