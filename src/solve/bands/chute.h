/*
 * A chute is a band or a stack: three boxes, and the three lines that run through them. It is seen
 * here without its cells, as the digits that each box puts in each line.
 */
#pragma once

#include <stdint.h>

/*
 * A box's digits, dealt three to each line:
 *
 *   bit  26      18 17       9 8        0
 *        | line 2  | line 1   | line 0  |      bit d of a line: it has the digit d + 1
 */
typedef uint32_t partition;

enum {
    ALL_DIGITS = (1 << 9) - 1,
    ALL_DIGITS_IN_ALL_LINES = (1 << 27) - 1,
    TRIADS = 84,       /* sets of three digits */
    PARTITIONS = 1680, /* of one box */
    COMPLETIONS = 56,  /* ways to partition a chute's other two boxes, given one */
    ARRANGEMENTS = 216 /* ways to order the digits within the lines of a partition */
};

/* Numbers the partitions from 0. */
struct catalog {
    partition all[PARTITIONS];
    uint8_t triad_number[ALL_DIGITS + 1];
    uint16_t number[TRIADS][TRIADS]; /* by the triads in lines 0 and 1 */
};

enum { UNUSED = UINT16_MAX };

/* A triple is a partition for each box such that every line has every digit. */
struct chute {
    uint32_t triples;
    struct chute_box {
        uint32_t allowed;  /* the digits that may stand in each line, laid out as a partition */
        unsigned possible; /* partitions that keep to those */
        unsigned count;    /* of those, the ones that are in some triple */
        partition used[PARTITIONS];
        uint16_t index[PARTITIONS]; /* into `used`, by catalog number; or UNUSED */
    } box[3];
};

void catalog_init(struct catalog *catalog);

/* Works out the rest of a chute from what its boxes allow. */
void chute_analyse(struct chute *chute, const struct catalog *catalog);

/* Lists the partitions of the next box, cyclically, that make a triple with one of `box`. */
unsigned chute_completions(const struct chute *chute, unsigned box, partition given,
                           partition next[COMPLETIONS]);

static inline unsigned digits_in_line(uint32_t lines, unsigned line)
{
    return lines >> 9 * line & ALL_DIGITS;
}

static inline partition third_partition(partition first, partition second)
{
    return ALL_DIGITS_IN_ALL_LINES ^ first ^ second;
}

static inline unsigned catalog_number(const struct catalog *catalog, partition lines)
{
    return catalog->number[catalog->triad_number[digits_in_line(lines, 0)]]
                          [catalog->triad_number[digits_in_line(lines, 1)]];
}
