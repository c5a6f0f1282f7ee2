#include "symmetry/classes.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/random.h"

enum { BLOCK_KEYS = 4096, FIRST_CAPACITY = 64 };

/* The hash spares most looks at a key, and all of them while the index grows. */
struct class_slot {
    uint32_t hash; /* 0 in a free slot */
    uint32_t number;
};

struct class_key class_key_of(const uint8_t *form)
{
    struct class_key key = {0};
    UNROLLED (row, 9)
        UNROLLED (column, 9)
            key.rows[row] = 10 * key.rows[row] + form[9 * row + column];
    return key;
}

static uint32_t hash_of_key(const struct class_key *key)
{
    struct random mixer = {0};
    UNROLLED (row, 9)
        mixer.state = (mixer.state + key->rows[row]) * 0xbf58476d1ce4e5b9;
    return (uint32_t)random_next(&mixer) | 1;
}

static uint32_t home_of(uint32_t hash, uint32_t capacity)
{
    return (uint32_t)((uint64_t)hash * capacity >> 32);
}

static uint32_t slot_after(uint32_t slot, uint32_t capacity)
{
    return slot + 1 == capacity ? 0 : slot + 1;
}

static struct class_key *key_at(const struct class_set *set, uint32_t number)
{
    return &set->blocks[number / BLOCK_KEYS][number % BLOCK_KEYS];
}

/* By a quarter only, since the old index and the new are both held for a moment. */
static bool grow_index(struct class_set *set)
{
    uint32_t capacity;
    if (__builtin_add_overflow(set->capacity, MAX(set->capacity / 4, FIRST_CAPACITY), &capacity))
        return false;
    struct class_slot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (uint32_t old = 0; old < set->capacity; old++) {
        if (!set->slots[old].hash)
            continue;
        uint32_t slot = home_of(set->slots[old].hash, capacity);
        while (slots[slot].hash)
            slot = slot_after(slot, capacity);
        slots[slot] = set->slots[old];
    }
    free(set->slots);
    set->slots = slots;
    set->capacity = capacity;
    return true;
}

static bool add_block(struct class_set *set)
{
    const size_t count = set->count / BLOCK_KEYS;
    struct class_key **blocks = reallocarray(set->blocks, count + 1, sizeof(struct class_key *));
    if (!blocks)
        return false;
    set->blocks = blocks;
    blocks[count] = malloc(BLOCK_KEYS * sizeof **blocks);
    return blocks[count] != NULL;
}

enum class_added class_set_add(struct class_set *set, const struct class_key *key, uint32_t *number)
{
    if (set->count >= set->capacity / 5 * 4 && !grow_index(set))
        return CLASS_NO_MEMORY;
    const uint32_t hash = hash_of_key(key);
    uint32_t slot = home_of(hash, set->capacity);
    for (; set->slots[slot].hash; slot = slot_after(slot, set->capacity)) {
        *number = set->slots[slot].number;
        if (set->slots[slot].hash == hash && memcmp(key_at(set, *number), key, sizeof *key) == 0)
            return CLASS_KNOWN;
    }
    if (set->count % BLOCK_KEYS == 0 && !add_block(set))
        return CLASS_NO_MEMORY;
    *number = set->count++;
    *key_at(set, *number) = *key;
    set->slots[slot] = (struct class_slot){hash, *number};
    return CLASS_NEW;
}

void class_set_prefetch(const struct class_set *set, const struct class_key *key)
{
    if (set->slots)
        __builtin_prefetch(&set->slots[home_of(hash_of_key(key), set->capacity)]);
}

void class_set_free(struct class_set *set)
{
    for (size_t first = 0; first < set->count; first += BLOCK_KEYS)
        free(set->blocks[first / BLOCK_KEYS]);
    free(set->blocks);
    free(set->slots);
    *set = (struct class_set){0};
}
