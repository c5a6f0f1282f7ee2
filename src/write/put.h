/* What the writers share. Those named put need room reserved, and return where to go on. */
#pragma once

#include "write/format.h"

/* Enough for a record's numbers, names and punctuation: all but its cells and the input's text. */
enum { FIXED_BYTES = 512 };

static inline bool conceals_solution(const struct report *report)
{
    return report->schema->conceals_solution;
}

static inline bool shows_solution(const struct report *report, const struct record *record)
{
    return (record->result.solutions || record->result.carries_answer) &&
           !conceals_solution(report);
}

/* The task's note, or else the cause of the status; NULL if there is neither. */
static inline const char *message_of(const struct report *report, const struct record *record)
{
    const char *note = report->schema->note ? report->schema->note(record) : NULL;
    return note ? note : record->result.message;
}

ALWAYS_INLINE char *put(char *out, const char *literal)
{
    return mempcpy(out, literal, strlen(literal));
}

static inline char *put_status(char *out, enum status status)
{
    const struct status_name *name = &status_names[status];
    memcpy(out, name->text, sizeof name->text); /* a fixed size is one instruction */
    return out + name->length;
}

static inline char *put_number(char *out, uint64_t number)
{
    char digits[40] = "", *first = digits + 20;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    memcpy(out, first, 20);
    return out + (digits + 20 - first);
}

/* Six decimals, rounded up so that nothing measured shows as zero. */
static inline char *put_seconds(char *out, nanos time)
{
    enum { MILLION = 1000000 };
    const uint64_t microseconds = (uint64_t)(time + MICROSECOND - 1) / MICROSECOND;
    out = put_number(out, microseconds / MILLION);
    *out = '.';
    uint32_t fraction = (uint32_t)(microseconds % MILLION);
    UNROLLED (i, 6) {
        out[6 - i] = (char)('0' + fraction % 10);
        fraction /= 10;
    }
    return out + 7;
}

static inline char *put_cells(char *out, const struct record *record, const uint8_t *cells)
{
    typedef uint8_t bytes __attribute__((vector_size(16), may_alias, aligned(1)));
    const unsigned count = shape_cells(record->puzzle.shape);
    if (count == 81 && record->puzzle.alphabet == ALPHABET_USUAL) {
        UNROLLED (i, 6) {
            const bytes value = ((const bytes *)cells)[i];
            ((bytes *)out)[i] = value + '0' - ((bytes)(value == 0) & ('0' - '.'));
        }
    } else {
        for (unsigned cell = 0; cell < count; cell++)
            out[cell] = symbol_for(record->puzzle.alphabet, cells[cell]);
    }
    return out + count;
}
