#include "base/arena.h"

#include <stdlib.h>

#include "base/text.h"

enum { BLOCK_BYTES = 4000 };

struct arena_block {
    struct arena_block *older;
    char bytes[];
};

void *arena_take(struct arena *arena, size_t size)
{
    if (!arena->newest || size > arena->left) {
        const size_t room = MAX(size, BLOCK_BYTES);
        struct arena_block *block = malloc(sizeof *block + room + TEXT_SLACK);
        if (!block)
            return NULL;
        block->older = arena->newest;
        *arena = (struct arena){block, block->bytes, room};
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

void *arena_take_aligned(struct arena *arena, size_t size)
{
    enum { ALIGNMENT = _Alignof(max_align_t) };
    char *bytes = arena_take(arena, size + ALIGNMENT - 1);
    return bytes ? bytes + -(uintptr_t)bytes % ALIGNMENT : NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
