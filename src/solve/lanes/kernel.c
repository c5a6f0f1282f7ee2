#include "solve/lanes/kernel.h"

#include <string.h>

const struct kernel *kernel_find(const char *name)
{
    const bool any = strcmp(name, "auto") == 0;
#ifdef __x86_64__
    if ((any || strcmp(name, kernel_avx2.name) == 0) && __builtin_cpu_supports("avx2"))
        return &kernel_avx2;
#endif
    return any || strcmp(name, kernel_portable.name) == 0 ? &kernel_portable : NULL;
}
