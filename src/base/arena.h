/* Many small allocations that never move, and are freed together. */
#pragma once

#include <stddef.h>

struct arena {
    struct arena_block *newest;
    char *next;
    size_t left;
};

/* Unaligned bytes, with TEXT_SLACK more that may be read; NULL if memory has run out. */
void *arena_take(struct arena *arena, size_t size);
/* The same, aligned for any type. */
void *arena_take_aligned(struct arena *arena, size_t size);
void arena_free(struct arena *arena);
