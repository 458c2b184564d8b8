// Preloaded, this imitates a kernel with the version of Landlock in LANDLOCK_VERSION, or 0 for
// none.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    if (number != SYS_landlock_create_ruleset) return real(number, a, b, c, d, e, f);
    const int version = atoi(getenv("LANDLOCK_VERSION"));
    if (version > 0) return c == 1 ? version : real(number, a, b, c);
    errno = ENOSYS;
    return -1;
}
