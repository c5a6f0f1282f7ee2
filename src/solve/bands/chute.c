#include "solve/bands/chute.h"

#include <stdbool.h>
#include <string.h>

#include "base/macros.h"

void catalog_init(struct catalog *catalog)
{
    uint32_t triads[TRIADS];
    unsigned count = 0;
    for (unsigned high = 2; high < 9; high++)
        for (unsigned middle = 1; middle < high; middle++)
            for (unsigned low = 0; low < middle; low++) {
                triads[count] = 1U << high | 1U << middle | 1U << low;
                catalog->triad_number[triads[count]] = (uint8_t)count;
                count++;
            }
    count = 0;
    for (unsigned i = 0; i < TRIADS; i++)
        for (unsigned k = 0; k < TRIADS; k++) {
            if (triads[i] & triads[k])
                continue;
            catalog->number[i][k] = (uint16_t)count;
            catalog->all[count++] =
                triads[i] | triads[k] << 9 | (ALL_DIGITS ^ triads[i] ^ triads[k]) << 18;
        }
}

/* Moves every digit on to the next line, and those of the last to the first. */
static uint32_t rotate(uint32_t lines)
{
    return (lines << 9 | lines >> 18) & ALL_DIGITS_IN_ALL_LINES;
}

/*
 * From one box to the next, each digit moves one line forward or one back. The lines stay equally
 * full only if each sends the same number forward: none, one, two or all three.
 */
unsigned chute_completions(const struct chute *chute, unsigned box, partition given,
                           partition next[COMPLETIONS])
{
    const partition forward = rotate(given), back = rotate(forward);
    const uint32_t barred = ~chute->box[(box + 1) % 3].allowed,
                   barred_last = ~chute->box[(box + 2) % 3].allowed;
    /* Where a digit lands if it goes either way, so that an exclusive or turns it round. */
    uint32_t turn[9], left = given;
    UNROLLED (i, 9) {
        const uint32_t ahead = rotate(left & -left);
        turn[i] = ahead | rotate(ahead);
        left &= left - 1;
    }
    partition all[COMPLETIONS] = {forward, back};
    UNROLLED (x, 3)
        UNROLLED (y, 3)
            UNROLLED (z, 3) {
                const uint32_t turned = turn[x] | turn[3 + y] | turn[6 + z];
                all[2 + 9 * x + 3 * y + z] = forward ^ turned;
                all[29 + 9 * x + 3 * y + z] = back ^ turned;
            }
    unsigned count = 0;
    for (unsigned i = 0; i < COMPLETIONS; i++) {
        next[count] = all[i];
        count += !((all[i] & barred) | (third_partition(given, all[i]) & barred_last));
    }
    return count;
}

static unsigned count_possible(const struct catalog *catalog, uint32_t allowed)
{
    unsigned count = 0;
    for (unsigned i = 0; i < PARTITIONS; i++)
        count += !(catalog->all[i] & ~allowed);
    return count;
}

static void list_used(struct chute_box *box, const struct catalog *catalog,
                      const bool used[PARTITIONS])
{
    memset(box->index, 0xff, sizeof box->index);
    box->count = 0;
    for (const bool *at = used; (at = memchr(at, true, (size_t)(used + PARTITIONS - at))); at++) {
        box->index[at - used] = (uint16_t)box->count;
        box->used[box->count++] = catalog->all[at - used];
    }
}

/* Marks the partitions of every triple, by box from `first` on; returns how many triples. */
static uint32_t mark_triples(const struct chute *chute, const struct catalog *catalog,
                             unsigned first, bool used[3][PARTITIONS])
{
    uint32_t triples = 0;
    for (unsigned number = 0; number < PARTITIONS; number++) {
        const partition given = catalog->all[number];
        if (given & ~chute->box[first].allowed)
            continue;
        partition next[COMPLETIONS];
        const unsigned count = chute_completions(chute, first, given, next);
        triples += count;
        used[0][number] = count > 0;
        for (unsigned i = 0; i < count; i++) {
            used[1][catalog_number(catalog, next[i])] = true;
            used[2][catalog_number(catalog, third_partition(given, next[i]))] = true;
        }
    }
    return triples;
}

void chute_analyse(struct chute *chute, const struct catalog *catalog)
{
    unsigned first = 0;
    for (unsigned box = 0; box < 3; box++) {
        chute->box[box].possible = count_possible(catalog, chute->box[box].allowed);
        if (chute->box[box].possible < chute->box[first].possible)
            first = box;
    }
    bool used[3][PARTITIONS];
    const bool unrestricted = chute->box[first].possible == PARTITIONS;
    memset(used, unrestricted, sizeof used);
    chute->triples =
        unrestricted ? PARTITIONS * COMPLETIONS : mark_triples(chute, catalog, first, used);
    for (unsigned i = 0; i < 3; i++)
        list_used(&chute->box[(first + i) % 3], catalog, used[i]);
}
