/* CSV and its relatives: a header that names a puzzle column, then a record a row. */
#pragma once

#include "read/symbols.h"

/* What a column's name, or a JSON key, says of its contents. */
enum role { ROLE_NONE, ROLE_PUZZLE, ROLE_ANSWER, ROLE_ID, ROLES };

enum role role_of_name(struct span name);
/* Of two names for one role, that of the lower rank wins. */
size_t rank_of_name(struct span name);

struct table {
    char delimiter;
    int column[ROLES]; /* -1 where there is none */
    int last_needed;
};

/* False if the line is no header. */
bool table_read_header(struct span line, struct table *table);

enum quoting { QUOTES_CLOSED, QUOTES_NEED_MORE, QUOTES_BROKEN };

/* Finds where the row at the start of `text` ends, taking in line ends inside quotes. */
enum quoting table_measure_row(const struct table *table, struct span text, size_t *length);

/* The row is overwritten, and the record points into it. */
void table_parse_row(const struct table *table, char *row, size_t length, struct shape box,
                     struct record *record, struct records *records);
