#include "spool/notes.h"

#include "base/random.h"

/* The key's slot, or the free one that it would get. */
static size_t find_slot(const struct notes *notes, uint64_t key)
{
    size_t slot = (key >> 32 ^ key) % NOTE_SLOTS;
    while (notes->slots[slot].key && notes->slots[slot].key != key)
        slot = (slot + 1) % NOTE_SLOTS;
    return slot;
}

static uint64_t key_of(struct span path)
{
    return hash_of(path) | 1ULL << 63;
}

int64_t notes_get(const struct notes *notes, struct span path)
{
    return notes->count ? notes->slots[find_slot(notes, key_of(path))].value : 0;
}

/* Those that had to step over it are filed anew. */
static void erase(struct notes *notes, size_t slot)
{
    notes->slots[slot] = (struct note){0};
    notes->count--;
    while (notes->slots[slot = (slot + 1) % NOTE_SLOTS].key) {
        const struct note moved = notes->slots[slot];
        notes->slots[slot] = (struct note){0};
        notes->slots[find_slot(notes, moved.key)] = moved;
    }
}

void notes_set(struct notes *notes, struct span path, int64_t value)
{
    if (notes->count >= NOTE_SLOTS * 3 / 4)
        notes_clear(notes);
    const uint64_t key = key_of(path);
    const size_t slot = find_slot(notes, key);
    if (value) {
        notes->count += !notes->slots[slot].key;
        notes->slots[slot] = (struct note){key, value};
    } else if (notes->slots[slot].key) {
        erase(notes, slot);
    }
}

void notes_clear(struct notes *notes)
{
    memset(notes, 0, sizeof *notes);
}
