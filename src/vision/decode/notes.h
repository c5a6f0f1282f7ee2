/* What a decoder knows of a page, beside its pixels. */
#pragma once

#include <stdbool.h>

struct page_notes {
    bool flawed;      /* the library has complained of it, but has drawn what it could */
    const char *rule; /* a variant that its text or an earlier page's names; or NULL */
};
