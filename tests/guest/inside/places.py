"""Makes cgroups in a guest, and starts bunker in them."""
import os
from pathlib import Path

from rig import Bunker
from sandboxed import install_binary_language, seconds

HIERARCHY = Path("/sys/fs/cgroup")
USER = 1000


def cgroups_below(cgroup):
    return sorted(str(Path(folder, name).relative_to(cgroup)) for folder, names, _ in os.walk(cgroup) for name in names)


def cgroup_of(pid):
    return HIERARCHY / Path(f"/proc/{pid}/cgroup").read_text().strip().removeprefix("0::/")


def give(path, user):
    for each in [path, *path.rglob("*")]:
        os.chown(each, user, user)


class PlacedBunker(Bunker):
    """Runs as `user`, in a new cgroup whose parent is new as well."""

    def __init__(self, folder, user, delegated, controllers):
        super().__init__(folder)
        self.user = user
        self.outer = HIERARCHY / f"{folder.parent.name}-{folder.name}"
        self.cgroup = self.outer / "start"
        self.cgroup.mkdir(parents=True)
        (self.outer / "cgroup.subtree_control").write_text(controllers)
        if delegated:
            for name in (".", "cgroup.procs", "cgroup.subtree_control", "cgroup.threads"):
                os.chown(self.cgroup / name, user, user)
        install_binary_language(self)
        give(folder, user)

    def enter(self):
        """As an administrator has to, once bunker has made the cgroup an inner one."""
        callers = self.cgroup / "bunker-callers"
        ((callers if callers.exists() else self.cgroup) / "cgroup.procs").write_text("0")
        os.setgroups([])
        os.setgid(self.user)
        os.setuid(self.user)

    def __call__(self, *words, **options):
        return super().__call__(*words, preexec_fn=self.enter, **options)

    def start(self, *words, **options):
        return super().start(*words, preexec_fn=self.enter, **options)

    def judge_cases(self, language, program, *cases, options=()):
        """Each case is a string of arguments, and expects "done"."""
        self.write("hole/hole.toml", 'input = "arguments"')
        for number, words in enumerate(cases):
            self.write(f"hole/{number}.in", words.replace(" ", "\n"))
            self.write(f"hole/{number}.out", "done")
        return self.judge(language, "hole", program, "--all", "--time-limit", seconds(30), *options)
