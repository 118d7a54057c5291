"""Small C programs that show what the kernel charges any sandbox."""
import subprocess

# Each starts the command in its arguments.
ALLOW_ALL = """#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    struct sock_fprog filter = {1, &allow};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) ||
           execv(words[1], words + 1);
}"""
IN_NAMESPACES = """#define _GNU_SOURCE
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **words) {
    int status = 1;
    if (unshare(CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWNET)) return 1;
    if (fork() == 0) return execv(words[1], words + 1);
    wait(&status);
    return status != 0;
}"""


def build(bunker, name, source):
    subprocess.run(["gcc", "-O2", "-static", "-xc", "-o", bunker.folder / name, "-"], input=source.encode(), check=True)
    return bunker.folder / name
