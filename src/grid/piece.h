/* A run of records on its way from a source to a sink, and the totals of many. */
#pragma once

#include "grid/records.h"

struct piece {
    struct records records;
    const char *file; /* may be NULL */
    uint64_t bytes_read;
    bool starts_file;
    bool last;         /* of its source */
    bool more_at_hand; /* another follows, and does not depend on a pipe */
};

/* What is known of a source as a whole once its first records have been seen. */
struct outline {
    enum form form;
    enum medium medium;
    bool several_records, several_files;
    bool has_parts;          /* or may have, in a later file */
    const struct kept *kept; /* the names of the input's columns that are kept; or NULL */
    bool columns_vary;       /* a later record may have others */
};

struct tally {
    uint64_t records, by_status[STATUS_PENDING];
    uint64_t failures;  /* puzzles with no solution, a wrong one, or no verdict */
    uint64_t cut_short; /* searches that found something, and then ran out of time */
    uint64_t accuracy;  /* the sum of all answers' */
    nanos time;
    bool ends_mid_record;  /* the last is an error that more bytes might have mended */
    char first_error[200]; /* its message; "" if there is none */
};

/* `limit` is the number of solutions that were asked for. */
void tally_count(struct tally *tally, const struct record *records, size_t count, uint64_t limit);
/* Adds all but the time. */
void tally_add(struct tally *total, const struct tally *later);
/* "2 puzzles: 1 unique, 1 error" */
void tally_describe(const struct tally *tally, struct text *out);
