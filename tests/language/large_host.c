// Preloaded, it shows a program 64 cores and 512 GiB of memory.
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

enum { cores = 64 };

int sched_getaffinity(pid_t pid, size_t cpusetsize, cpu_set_t* cpuset) {
    (void)pid;
    CPU_ZERO_S(cpusetsize, cpuset);
    for (int core = 0; core < cores; ++core) CPU_SET_S(core, cpusetsize, cpuset);
    return 0;
}

int get_nprocs(void) {
    return cores;
}

long sysconf(int name) {
    if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return cores;
    if (name == _SC_PHYS_PAGES || name == _SC_AVPHYS_PAGES) return (512L << 30) / getpagesize();
    return ((long (*)(int))dlsym(RTLD_NEXT, "sysconf"))(name);
}
