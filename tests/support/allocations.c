/*
 * Preloaded into the real binary, to make one allocation fail.
 *
 *   FAULT_AT=N       the N-th allocation fails
 *   FAULT_LOG=FILE   created when it has
 *   FAULT_OWN=1      only those that the program makes itself count, and not its libraries'
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* glibc's own, since finding them with dlsym would itself allocate. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static bool is_in_program(const void *code)
{
    Dl_info caller, program;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives it as a number
    return dladdr(code, &caller) && dladdr((const void *)getauxval(AT_ENTRY), &program) &&
           caller.dli_fbase == program.dli_fbase;
}

static bool strikes(const void *caller)
{
    static atomic_long calls;
    const char *at = getenv("FAULT_AT"), *log = getenv("FAULT_LOG");
    if (!at || !log || (getenv("FAULT_OWN") && !is_in_program(caller)) ||
        ++calls != strtol(at, NULL, 10))
        return false;
    close(creat(log, 0600));
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size)
{
    return strikes(__builtin_return_address(0)) ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return strikes(__builtin_return_address(0)) ? NULL : real_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return strikes(__builtin_return_address(0)) ? NULL : real_realloc(old, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return strikes(__builtin_return_address(0)) ? NULL : real_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
