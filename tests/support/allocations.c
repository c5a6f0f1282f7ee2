/*
 * Preloaded into the real binary, to make one allocation fail.
 *
 *   FAULT_AT=N       the N-th allocation fails
 *   FAULT_LOG=FILE   created when it has
 */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* glibc's own, since finding them with dlsym would itself allocate. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static bool strikes(void)
{
    static atomic_long calls;
    const char *at = getenv("FAULT_AT"), *log = getenv("FAULT_LOG");
    if (!at || !log || ++calls != strtol(at, NULL, 10))
        return false;
    close(creat(log, 0600));
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size)
{
    return strikes() ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return strikes() ? NULL : real_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return strikes() ? NULL : real_realloc(old, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return strikes() ? NULL : real_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
