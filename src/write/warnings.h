/* What is amiss in a result that was written all the same. */
#pragma once

#include "base/macros.h"

/* The sentences are for the user, and are never freed. */
struct warnings {
    size_t count;
    const char *sentences[8];
};

/* No sentence is given twice. */
static inline void warn_if(bool is_amiss, struct warnings *warnings, const char *sentence)
{
    for (size_t i = 0; is_amiss && i < warnings->count; i++)
        is_amiss = warnings->sentences[i] != sentence;
    if (is_amiss && warnings->count < COUNT_OF(warnings->sentences))
        warnings->sentences[warnings->count++] = sentence;
}
