"""`bunker run` of a static `true` in an image, beside bubblewrap on the same root, in one hyperfine run.

Needs bubblewrap and hyperfine. Run it as an ordinary user.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from rig import EXECUTABLE, Bunker  # noqa: E402
from sandboxed import import_image  # noqa: E402

with tempfile.TemporaryDirectory() as folder:
    bunker = Bunker(Path(folder))
    subprocess.run(["gcc", "-O2", "-static", "-xc", "-o", f"{folder}/true", "-"], input=b"int main() {}", check=True)
    mount_points = {f"{name}/.keep": b"" for name in ("proc", "dev", "tmp")}
    import_image(bunker, "true", {"bin/true": Path(folder, "true").read_bytes(), **mount_points})
    root = next(bunker.home.glob(".local/share/bunker/**/bin/true")).parents[1]
    commands = {
        "bubblewrap": "bwrap --unshare-user --unshare-pid --unshare-net --unshare-ipc --unshare-uts "
                      f"--ro-bind {root} / --proc /proc --dev /dev --tmpfs /tmp --die-with-parent --new-session "
                      "--clearenv /bin/true",
        "bunker run, in the image": f"{EXECUTABLE} run --rootfs true -- /bin/true",
        "bunker run, in the host's view": f"{EXECUTABLE} run -- /bin/true"}
    subprocess.run(["hyperfine", "-N", "--warmup=50", "--runs=500", "--style=none", f"--export-json={folder}/times",
                    *commands.values()], env=bunker.env, check=True, stderr=subprocess.DEVNULL)
    medians = [result["median"] for result in json.loads(Path(folder, "times").read_text())["results"]]
    for name, median in zip(commands, medians):
        print(f"{name:<34}{median * 1000:6.2f} ms{median / medians[0]:6.2f}")
