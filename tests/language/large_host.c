// Preloaded, it shows a program 64 cores and 512 GiB of memory.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum { cores = 64 };

int sched_getaffinity(pid_t process, size_t size, cpu_set_t* set) {
    (void)process;
    memset(set, 0, size);
    memset(set, 0xff, cores / 8);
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
