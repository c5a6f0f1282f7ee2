/*
 * An exact set of canonical forms. A form takes 36 bytes, in blocks that never move. The index
 * takes 10 to 12.5 more, and 22.5 for the moment in which it grows, so the peak is under 59.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Each row as a decimal number. */
struct class_key {
    uint32_t rows[9];
};

/* All zeros is an empty set. Not for two threads at once. */
struct class_set {
    struct class_key **blocks;
    struct class_slot *slots;
    uint32_t count, capacity;
};

enum class_added { CLASS_NEW, CLASS_KNOWN, CLASS_NO_MEMORY };

struct class_key class_key_of(const uint8_t *form);

/* Classes are numbered from 0 as they are added; `number` gets this one's, new or known. */
enum class_added class_set_add(struct class_set *set, const struct class_key *key,
                               uint32_t *number);
/* Says that the key will soon be added, so that the wait for memory overlaps other work. */
void class_set_prefetch(const struct class_set *set, const struct class_key *key);
void class_set_free(struct class_set *set);
