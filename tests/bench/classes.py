"""`bunker batch -j 2` on a class of short programs with 10 cases, beside `xargs -P2` over a loop with no sandbox.

Prints "label, ratio, target" for each language: classes.py [STUDENTS [LANGUAGE...]]. Each turn has new sources,
and the toolchains are warm, as they are from a course's second assignment on. The floor is the same loop with the
commands of bunker's own profile. Run it as an ordinary user.
"""
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from turns import row
from rig import CHECKOUT, Bunker

STUDENTS = int(sys.argv[1]) if len(sys.argv) > 1 else 20
TURNS = 5

PYTHON = """n = int(input())
values = [int(word) for word in input().split()]
print(sum(values), max(values))
# """
CPP = """#include <iostream>
#include <string>
#include <vector>
using namespace std;
int main() {
    int n, sum = 0, most = 0;
    cin >> n;
    vector<int> values(n);
    for (int& value : values) cin >> value;
    for (int value : values) sum += value, most = max(most, value);
    string line = to_string(sum) + " " + to_string(most);
    cout << line << endl;
}
// """
JAVA = """import java.util.Scanner;
public class Main {
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        int sum = 0, most = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            int value = in.nextInt();
            sum += value;
            most = Math.max(most, value);
        }
        System.out.println(sum + " " + most);
    }
}
// """
# The target, the file, its text, and the loop's commands to build and to run it.
LANGUAGES = {
    "python": ("1.0", "main.py", PYTHON, ":", "python3 main.py"),
    "cpp": ("0.5", "main.cpp", CPP, "g++ -O2 main.cpp", "./a.out"),
    "java": ("0.7", "Main.java", JAVA, "javac Main.java", "java Main"),
}
LOOP = """cd "$1" && {} || exit 255
for input in ../../hole/*.in; do {} <"$input" | cmp -s - "${{input%.in}}.out" || exit 255; done"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def own_commands(bunker, language, name):
    """The profile's commands to build, warm if it can, and to run, as they are under the default limits."""
    profile = tomllib.loads((CHECKOUT / f"profiles/{language}.toml").read_text())
    warm = profile["compile"].get("warm", profile["compile"])
    values = {"source": name, "sources": name, "entry": name, "tmp_folder": ".", "memory_mib": "256",
              "heap_mib": "224", "young_mib": "28", "stack_kib": "262144",
              "warm_folder": "".join(map(str, bunker.home.glob(".cache/bunker/toolchains/*/files")))}
    for standard in profile["compile"].get("standards", []):
        probe = [word.format(standard=standard) for word in profile["compile"]["probe"]]
        if subprocess.run(probe, stderr=subprocess.DEVNULL).returncode == 0:
            values.setdefault("standard", standard)
    return [shlex.join(word.format_map(values) for word in table["command"]
                       if not re.search("{compile_options}|{include_folder}", word))
            for table in (warm[-1] if isinstance(warm, list) else warm, profile["run"])]


def measure(bunker, language, name, source, build, run):
    students = [f"class/student-{number}" for number in range(STUDENTS)]

    def batch():
        done = bunker("batch", "hole", "class", "-j", 2, "--rootfs", "host", "--csv", "grades.csv")
        assert (bunker.folder / "grades.csv").read_text().count(",100,AC,") == STUDENTS, done.err

    def loop(build, run):
        subprocess.run(["xargs", "-P2", "-n1", "sh", "-c", LOOP.format(build, run), "sh"], cwd=bunker.folder,
                       env=bunker.env, input="\n".join(students).encode(), check=True)

    turns = []
    for turn in range(TURNS + 1):
        shutil.rmtree(bunker.folder / "class", ignore_errors=True)
        for student in students:
            bunker.write(f"{student}/{name}", f"{source}{student} {turn}\n")
        times = [seconds(batch), seconds(lambda: loop(build, run))]
        own = own_commands(bunker, language, name)
        turns.append([*times, seconds(lambda: loop(*own))])
    return turns[0][:2], [statistics.median(column) for column in zip(*turns[1:])]


for language in sys.argv[2:] or LANGUAGES:
    with tempfile.TemporaryDirectory() as folder:
        rig = Bunker(Path(folder))
        for case in range(1, 11):
            rig.write(f"hole/{case}.in", f"3\n1 2 {case + 2}\n")
            rig.write(f"hole/{case}.out", f"{case + 5} {case + 2}\n")
        target, *program = LANGUAGES[language]
        cold, (ours, peer, floor) = measure(rig, language, *program)
        row(f"a class of {STUDENTS} in {language} / a loop with no sandbox", ours, peer, target)
        row("the loop with bunker's commands / with the usual ones", floor, peer)
        row("the same with nothing cached", *cold)
