"""Logins and TLS reach the server, and no secret reaches a message."""
import base64
import binascii
import json
import random
import subprocess
from pathlib import Path

import pytest

from classroom import set_up
from problems import cases
from serve.serving import DOUBLE

PASSWORD = "hunter2"


@pytest.fixture(autouse=True)
def homework(bunker):
    set_up(bunker, {"a.sh": DOUBLE}, cases("", 1))


def refusal(bunker, *options, status=3):
    done = bunker("batch", "hw", "class", *options)
    assert (done.returncode, done.out) == (status, "") and PASSWORD not in done.err, done.err
    return done.err


def openssl(folder, words, data=b""):
    return subprocess.run(["openssl", *words.split()], cwd=folder, input=data, capture_output=True, check=True).stdout


@pytest.mark.parametrize("settings, login, variables", [
    (f'user: judge, password: "{PASSWORD}@/, x"', f"judge:{PASSWORD}@%2F, x",
     {"NATS_USER": "judge", "NATS_PASSWORD": f"{PASSWORD}@/, x"}),
    (f"token: {PASSWORD}", PASSWORD, {"NATS_TOKEN": PASSWORD})])
def test_a_login_comes_from_the_url_or_the_environment_and_is_shown_nowhere(bunker, site, settings, login, variables):
    nats = site.server(f"authorization {{ {settings} }}")
    url = nats.url.replace("//", f"//{login}@")
    worker = site.worker(url=url)
    assert PASSWORD.encode() not in Path(f"/proc/{worker.process.pid}/cmdline").read_bytes()
    assert "Authorization Violation" in refusal(bunker, "--queue", nats.url)
    assert "Authorization Violation" in refusal(bunker, "--queue", url.replace(PASSWORD, PASSWORD + "3"))
    bunker.env.update(variables)
    batch = site.batch()
    assert batch.verdicts() == {"a": "AC"}

    nats.kill()
    nats.settings.write_text(nats.settings.read_text().replace(PASSWORD, "changed"))
    nats.start()
    assert worker.process.wait(60) == 3 and "turned us away" in worker.log()
    assert PASSWORD not in worker.log() + batch.log() + batch.output.read_text()


@pytest.mark.parametrize("words", [
    ["--queue", f"nats://u:{PASSWORD}@127.0.0.1:99999"], ["--queue", f"nats://u:{PASSWORD}"], ["--queue", PASSWORD],
    ["--queue", f"http://u:{PASSWORD}@127.0.0.1"], ["--queue", ""], [f"--qeue=nats://u:{PASSWORD}@127.0.0.1"],
    [f"nats://u:{PASSWORD}@127.0.0.1"], ["--queue", f"nats://u:{PASSWORD}@127.0.0.1:1,nats://v:w@127.0.0.1:1"],
    ["--queue", "URL", "--queue-creds", PASSWORD], ["--queue", "URL", "--queue-creds", "secret"],
    ["--queue", "URL", "--queue-ca", "secret"], ["--queue", "URL", "--queue-cert", "secret", "--queue-key", "secret"],
    ["--queue", "URL", "--queue-key", "secret"]])
def test_a_mistake_in_the_options_does_not_repeat_the_secret(bunker, site, words):
    bunker.write("secret", PASSWORD)
    url = site.url() if "URL" in words else ""
    words = [url if word == "URL" else word for word in words]
    refusal(bunker, *words, status=2)
    done = bunker("worker", *words)
    assert done.returncode == 2 and PASSWORD not in done.err


def test_a_missing_permission_is_named(bunker, site):
    nats = site.server('authorization { users: [{user: a, password: %s, permissions: {publish: {deny: "$JS.>"}}}] }'
                       % PASSWORD)
    assert "Permissions Violation" in refusal(bunker, "--queue", nats.url.replace("//", f"//a:{PASSWORD}@"))


def test_tls_checks_both_sides_and_is_never_dropped(bunker, site):
    plain = site.server()
    assert "offers no TLS" in refusal(bunker, "--queue", plain.url.replace("nats:", "tls:"))
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {0}.key -out {0}.pem -subj /CN={0}"
    openssl(bunker.folder, new.format("ca"))
    for name in ("server", "client"):
        openssl(bunker.folder, new.format(name) + " -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1")
    here = bunker.folder
    nats = site.server(f'tls {{ cert_file: "{here}/server.pem", key_file: "{here}/server.key", '
                       f'ca_file: "{here}/ca.pem", verify: true }}')
    url = nats.url.replace("nats:", "tls:")
    trust = ("--queue-ca", here / "ca.pem")
    proof = ("--queue-cert", here / "client.pem", "--queue-key", here / "client.key")
    assert "certificate" in refusal(bunker, "--queue", url, *proof)
    assert "cannot connect" in refusal(bunker, "--queue", url, *trust)
    assert "mismatch" in refusal(bunker, "--queue", url.replace("127.0.0.1", "localhost"), *trust, *proof)
    bunker.write("hw/1.in", "1\n" + random.Random(1).randbytes(4 << 20).hex())
    site.worker(*trust, *proof, url=url)
    assert site.batch(*trust, *proof, url=url).verdicts() == {"a": "AC"}


class Nkey:
    """An Ed25519 key as NATS spells it. The kind is O for an operator, A for an account or U for a user."""

    def __init__(self, folder, kind):
        self.folder = folder
        self.file = f"{kind}.der"
        openssl(folder, f"genpkey -algorithm ed25519 -outform DER -out {self.file}")
        code = ord(kind) - ord("A")
        public = openssl(folder, f"pkey -inform DER -in {self.file} -pubout -outform DER")[-32:]
        self.public = self.spell(bytes([code << 3]) + public)
        self.seed = self.spell(bytes([18 << 3 | code >> 2, (code & 3) << 6]) + (folder / self.file).read_bytes()[-32:])

    @staticmethod
    def spell(data):
        return base64.b32encode(data + binascii.crc_hqx(data, 0).to_bytes(2, "little")).decode().rstrip("=")

    def issue(self, subject, kind, **claims):
        def part(data):
            return base64.urlsafe_b64encode(data).decode().rstrip("=")
        body = {"iss": self.public, "sub": subject.public, "iat": 1, "nats": {"type": kind, "version": 2, **claims}}
        signed = ".".join(part(json.dumps(each).encode()) for each in ({"typ": "JWT", "alg": "ed25519-nkey"}, body))
        (self.folder / "signed").write_text(signed)
        signature = openssl(self.folder, f"pkeyutl -sign -rawin -keyform DER -inkey {self.file} -in signed")
        return f"{signed}.{part(signature)}"


def test_a_credentials_file_lets_in_also_when_saved_with_crlf(bunker, site):
    operator, system, account, user = (Nkey(bunker.folder, kind) for kind in "OAAU")
    free = dict.fromkeys(("subs", "data", "payload"), -1)
    limits = {**free, **dict.fromkeys(("conn", "mem_storage", "disk_storage", "streams", "consumer"), -1)}
    site.server(f'operator: "{operator.issue(operator, "operator")}"\nresolver: MEMORY\n'
                f'system_account: {system.public}\nresolver_preload {{\n'
                f'{system.public}: "{operator.issue(system, "account")}"\n'
                f'{account.public}: "{operator.issue(account, "account", limits=limits)}"\n}}')
    jwt = account.issue(user, "user", **free)
    content = (f"-----BEGIN NATS USER JWT-----\n{jwt}\n------END NATS USER JWT------\n\n"
               f"-----BEGIN USER NKEY SEED-----\n{user.seed}\n------END USER NKEY SEED------\n")
    assert "Authorization Violation" in refusal(bunker, "--queue", site.url())
    bunker.write("damaged.creds", content.replace(user.seed, user.seed[:-4] + "AAAA"))
    assert user.seed[:20] not in refusal(bunker, "--queue", site.url(), "--queue-creds", "damaged.creds")
    worker = site.worker("--queue-creds", bunker.write("user.creds", content))
    bunker.env["NATS_CREDS"] = str(bunker.write("saved.creds", "\ufeff" + content.replace("\n", "\r\n")))
    assert site.batch().verdicts() == {"a": "AC"} and user.seed not in worker.log()
