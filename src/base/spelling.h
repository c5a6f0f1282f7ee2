/* Finding what a mistyped word was meant to be. */
#pragma once

#include "base/span.h"

/* Set `typed`, and offer each word that it might be. */
struct spelling {
    struct span typed;
    const char *nearest; /* NULL while none is near enough */
    size_t distance;
};

void spelling_offer(struct spelling *spelling, const char *word);
