/* The columns of a table: what its header says of them, and the record that a row makes. */
#pragma once

#include "read/reading.h"

enum { NO_COLUMN = -1 };

struct columns {
    struct span header;
    char delimiter;
    int of[ROLE_NONE];
    int named;     /* how many have a name */
    int cells;     /* if not 0, so many from the puzzle's on hold a cell each */
    bool doubtful; /* no name says for sure which is the puzzle's */
    bool two_answers, answer_in_cells;
    enum form form;
};

/* Takes the line for a header, with whichever delimiter makes most sense of it. */
struct columns columns_of(struct span line, const struct read_options *options);
struct columns columns_parted_by(struct span line, char delimiter,
                                 const struct read_options *options);
/* The passage is a row, and its context the columns. */
void parse_row(struct parser *parser, const struct passage *passage);

/* As span_cut(), but a field in quotes may hold the delimiter. The quotes are kept. */
struct span cut_field(struct span *rest, char delimiter);
/* A NULL span if the row has no such column. */
struct span field_at(struct span row, char delimiter, int column);
/* The quote that closes a field whose contents start the text, or NULL. */
const char *closing_quote(struct span text);

enum quoting { QUOTES_CLOSED, QUOTES_OPEN, QUOTES_BROKEN };

/* Finds where the row that starts the text ends, or else how far it has looked. */
enum quoting measure_row(struct span text, char delimiter, const char **row_end);

static inline struct span column_name(struct span field)
{
    return span_trim(field, " \t\"'");
}
