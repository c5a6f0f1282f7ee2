/*
 * Rules that the input states, and that could not be applied: prose, drawings, or a column in a
 * form of its own. A task works on the rest, and its verdict is qualified when it has finished.
 */
#pragma once

#include "grid/records.h"

enum omission_kind {
    OMITTED_PROSE, /* which as often as not only restates the data */
    OMITTED_RULE,
};

struct omission {
    enum omission_kind kind; /* the gravest of them */
    char names[200];         /* "prose in 'ruleset', drawings in 'line'" */
};

/* Notes one more thing that the record goes without. A name is listed once. */
void record_omit(struct record *record, struct records *records, enum omission_kind kind,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Prose is harmless beside a puzzle that is unique without it. */
static inline bool omits_only_prose(const struct record *record)
{
    return record->origin.omitted && record->origin.omitted->kind == OMITTED_PROSE;
}

/*
 * Names the omissions in the message, and makes the status `partial` unless the verdict holds in
 * spite of them. A second call does nothing.
 */
void record_qualify(struct record *record);
