"""Pulls from Debian's docker-registry on loopback what skopeo has pushed to it."""
import base64
import contextlib
import json
import re
import ssl
import subprocess
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from rig import fixture_file
from rootfs.images import Layout, assert_failed, file, for_platform, listed, snapshot, tar, tree_of
from rootfs.servers import Reply, Server

LOGIN = base64.b64encode(b"user:secret").decode()


def token_granter(certificate):
    """Lets anyone pull from public/, and the one user do anything."""
    def encode(part):
        return base64.urlsafe_b64encode(part if isinstance(part, bytes) else json.dumps(part).encode()).rstrip(b"=")

    def answer(request):
        login = request.headers["Authorization"]
        if login not in (None, f"Basic {LOGIN}"):
            return Reply(401)
        names = [scope.split(":")[1] for scope in parse_qs(urlsplit(request.path).query).get("scope", [])]
        access = [{"type": "repository", "name": name, "actions": ["pull", "push"] if login else ["pull"]}
                  for name in names if login or name.startswith("public/")]
        chain = [base64.b64encode(ssl.PEM_cert_to_DER_cert(certificate.read_text())).decode()]
        signed = encode({"typ": "JWT", "alg": "RS256", "x5c": chain}) + b"." + encode(
            {"iss": "tests", "aud": "registry", "exp": int(time.time()) + 600, "access": access})
        signature = subprocess.check_output(["openssl", "dgst", "-sha256", "-sign", certificate.with_suffix(".key")],
                                            input=signed)
        return Reply(200, json.dumps({"token": (signed + b"." + encode(signature)).decode()}).encode())
    return answer


@contextlib.contextmanager
def docker_registry(folder, http=None, **more):
    config = {"version": "0.1", "storage": {"filesystem": {"rootdirectory": str(folder / "storage")}},
              "http": {"addr": "127.0.0.1:0", **(http or {})}, "compatibility": {"schema1": {"enabled": True}}, **more}
    (folder / "config.yml").write_text(json.dumps(config))
    with open(folder / "log", "wb") as log:
        process = subprocess.Popen(["docker-registry", "serve", folder / "config.yml"], stdout=log, stderr=log)
    try:
        while not (found := re.search(r"listening on (127\.0\.0\.1:\d+)", (folder / "log").read_text())):
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.02)
        yield found[1]
    finally:
        process.kill()
        process.wait()
        subprocess.run(["rm", "-rf", folder / "storage"], check=True)


@pytest.fixture(scope="module")
def open_host(tmp_path_factory):
    with docker_registry(tmp_path_factory.mktemp("open")) as host:
        yield host


@pytest.fixture(scope="module")
def secure_host(tmp_path_factory, certificate):
    """With TLS and bearer tokens."""
    with Server(token_granter(certificate), certificate) as tokens:
        tls = {"certificate": str(certificate), "key": str(certificate.with_suffix(".key"))}
        token = {"realm": tokens.url + "/token", "service": "registry", "issuer": "tests",
                 "rootcertbundle": str(certificate)}
        with docker_registry(tmp_path_factory.mktemp("secure"), {"tls": tls}, auth={"token": token}) as host:
            yield host


def push(bunker, layout, name, *words):
    """Returns the digest under which the registry knows it."""
    subprocess.run(["skopeo", "--insecure-policy", "copy", "--quiet", "--dest-tls-verify=false", "--dest-creds",
                    "user:secret", "--digestfile", "pushed", *words, f"oci:{layout}", f"docker://{name}"],
                   cwd=bunker.folder, env={**bunker.env, "XDG_RUNTIME_DIR": str(bunker.home)}, check=True)
    return (bunker.folder / "pushed").read_text()


def small_image(layout, mark):
    history = [{"created_by": "one"}, {"created_by": "ENV", "empty_layer": True}, {"created_by": "two"}]
    return layout.image(tar(file("gone"), file("mark", b"lower")), tar(file(".wh.gone"), file("mark", mark.encode())),
                        env=["PATH=/opt/bin"], history=history)


def push_small(bunker, name, *words):
    layout = Layout()
    return push(bunker, layout.write(bunker, small_image(layout, name)), name, *words)


@pytest.mark.parametrize("form, words", [
    ("oci", []), ("zstd", ["--dest-compress-format", "zstd"]), ("schema2", ["--format", "v2s2"]),
    ("schema1", ["--format", "v2s1"]),
])
@pytest.mark.parametrize("by_digest", [False, True])
def test_each_kind_of_manifest_is_pulled_by_tag_and_by_digest(bunker, open_host, form, words, by_digest):
    tagged = f"{open_host}/{form}-{by_digest:d}:1"
    digest = push_small(bunker, tagged, *words)
    name = f"{tagged.removesuffix(':1')}@{digest}" if by_digest else tagged
    done = bunker("image", "pull", "--plain-http", name)
    assert done.returncode == 0, done.err
    assert snapshot(tree_of(bunker, name)) == {"mark": tagged.encode()}
    assert (listed(bunker)[name]["digest"], listed(bunker)[name]["environment"]) == (digest, ["PATH=/opt/bin"])
    assert "layer 2 of 2" in done.err


@pytest.mark.parametrize("form", ["oci", "v2s2"])
def test_an_index_gives_this_machines_image(bunker, open_host, form):
    layout, name = Layout(), f"{open_host}/multi:{form}"
    index = layout.index(for_platform(small_image(layout, "theirs"), "mips"), for_platform(small_image(layout, "ours")))
    push(bunker, layout.write(bunker, index), name, "--all", "--format", form)
    assert bunker("image", "pull", "--plain-http", name).returncode == 0
    assert snapshot(tree_of(bunker, name)) == {"mark": b"ours"}


def test_an_unknown_tag_is_named(bunker, open_host):
    done = bunker("image", "pull", "--plain-http", f"{open_host}/absent:1")
    assert_failed(bunker, done, f"cannot pull {open_host}/absent:1: {open_host} does not have the manifest")


def test_a_public_image_needs_no_login(bunker, secure_host, certificate):
    name = f"{secure_host}/public/x"
    push_small(bunker, name)
    assert bunker("image", "pull", "--ca-file", certificate, name).returncode == 0
    assert snapshot(tree_of(bunker, name)) == {"mark": name.encode()}


def test_a_private_image_needs_the_right_login(bunker, secure_host, certificate):
    def pull_with(auths):
        bunker.write("home/.docker/config.json", json.dumps({"auths": auths}))
        return bunker("image", "pull", "--ca-file", certificate, name)

    name = f"{secure_host}/private/x"
    push_small(bunker, name)
    assert_failed(bunker, pull_with({"127.0.0.1": {"auth": LOGIN}}), f"add a login with `docker login {secure_host}`")
    assert_failed(bunker, pull_with({secure_host: {"auth": "YTpi"}}), "the login in Docker's config.json")
    assert pull_with({secure_host: {"auth": LOGIN}}).returncode == 0
    assert snapshot(tree_of(bunker, name)) == {"mark": name.encode()}


def test_a_real_image_is_pulled_as_schema_1_and_runs(bunker, secure_host, certificate):
    name = f"{secure_host}/public/php:old"
    push(bunker, fixture_file("php-image") / "layout", name, "--format", "v2s1")
    assert bunker("image", "pull", "--ca-file", certificate, name).returncode == 0
    done = bunker("run", "--rootfs", name, "--", "php", "-r", "echo 6 * 7, file_get_contents('/etc/motd');")
    assert done.out == "42Debian with PHP, for the tests of bunker.\n", done.err
    bunker("image", "remove", name)
