"""Runs clang-tidy on every file of a build, but not again on one that passed: tidy.py BUILD CACHE [FILE...]"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
CHECKOUT = Path(__file__).resolve().parent.parent


def fingerprint(build: Path, source: Path, command: str, version: bytes) -> str:
    """Covers the tool, its settings, the flags, and the file with all the project's headers that it includes."""
    words = [word for word in shlex.split(command) if word != "ccache"]
    flags = [word for word in words[1:] if word.startswith(("-I", "-D", "-std"))]
    rule = subprocess.run([words[0], *flags, "-MM", source], cwd=build, check=True, capture_output=True, text=True)
    inputs = [build / name for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]]
    settings = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(CHECKOUT)]
    digest = hashlib.sha256(version + " ".join(flags).replace(str(CHECKOUT), "").encode())
    for file in inputs + settings:
        if file.exists():
            digest.update(file.read_bytes())
    return digest.hexdigest()


def main() -> int:
    build, cache, *chosen = (Path(word).resolve() for word in sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.run([TIDY, "--version"], check=True, capture_output=True).stdout.split(b"\n")[0]
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {(build / entry["file"]).resolve(): entry["command"] for entry in entries}

    def passes(source: Path) -> bool:
        mark = cache / fingerprint(build, source, commands[source], version)
        if mark.exists():
            return True
        done = subprocess.run([TIDY, "--quiet", "-p", build, source], capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout or done.stderr, flush=True)
            return False
        mark.touch()
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, chosen or commands))) else 1


sys.exit(main())
