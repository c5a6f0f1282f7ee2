/* Each record of another source several times over, in pieces of a bounded size. */
#pragma once

#include "job/source.h"

enum repeated_errors { ERRORS_ONCE, ERRORS_REPEATED };

/* Takes over `inner`, which may be NULL. NULL if memory has run out. */
struct source *repeat_source_create(struct source *inner, uint32_t copies,
                                    enum repeated_errors errors);
