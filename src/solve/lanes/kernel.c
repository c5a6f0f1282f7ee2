#include "solve/lanes/kernel.h"

#include <stdbool.h>
#include <string.h>

static bool is_asked_for(const struct kernel *kernel, const char *name)
{
    return strcmp(name, "auto") == 0 || strcmp(name, kernel->name) == 0;
}

/* Each test lists what the Makefile lets the compiler use in that kernel's file. */
const struct kernel *kernel_find(const char *name)
{
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni");
    if (avx512 && is_asked_for(&kernel_avx512, name))
        return &kernel_avx512;
    if (avx2 && is_asked_for(&kernel_avx2, name))
        return &kernel_avx2;
#endif
    return is_asked_for(&kernel_portable, name) ? &kernel_portable : NULL;
}
