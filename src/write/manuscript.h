/* A job's records as the figures of a book: the puzzles with their captions, then the answers. */
#pragma once

#include "draw/book.h"
#include "draw/chart.h"
#include "write/format.h"

struct manuscript {
    struct book book;
    bool is_chart; /* the task has one, which stands in place of the book's figures */
    struct chart chart;
    bool is_lone;       /* there is one puzzle, which a picture may show without a page round it */
    struct figure lone; /* that puzzle, with its answer filled in if it has one to show */
    bool has_ambiguous, has_unapplied; /* among the puzzles of a book for readers */
    struct figure *figures;
    const char **headings; /* for each record; NULL in a report */
    struct arena strings;
    struct text draft; /* of the next string; `failed` if memory has run out */
};

/* Returns 0 or an errno value; free it either way. The records must outlast it. */
int manuscript_write(struct manuscript *manuscript, const struct report *report,
                     const struct records *records, const struct tally *tally, struct turn *turn);
/* Of what a publisher would otherwise find only by reading every page. */
void manuscript_warn(const struct manuscript *manuscript, struct warnings *warnings);
void manuscript_free(struct manuscript *manuscript);
