/* A table's header, and the entry that it makes of a row. CSV and workbooks share it. */
#pragma once

#include "read/input/cell_row.h"
#include "read/syntax/syntax.h"

struct header {
    struct span *names;
    size_t width;   /* up to the last column that has a name */
    size_t unnamed; /* the empty fields after that */
    char delimiter;
    /* A grid may have a column for each cell. */
    size_t cells, grid_count;
    size_t grid_starts[2];
    struct roles roles;
    enum form form;
};

/* Its fields, without their quotes. They are in the memory of `records`, and so is all below. */
struct cell_row split_fields(struct span line, char delimiter, struct records *records);

/* True if the names are those of a table whose first row is `row`. The header is set in any case.
 */
bool header_open(struct header *header, struct cell_row names, struct cell_row row,
                 const struct read_options *options, struct records *records);
/* How many of them name a puzzle, an answer, a reference or an id. */
size_t count_roles(struct cell_row names, const struct read_options *options);

/* So many rows may be bad before one shows the names over them to be a header. */
enum { MOST_BAD_ROWS = 20 };
bool may_be_bad_row(const struct header *header, struct cell_row names, struct cell_row row,
                    const struct read_options *options);

/* True if a setting names columns, or keeps them all. */
bool asks_for_columns(const struct read_options *options);
/* True if some name says for sure that its column holds the puzzle. */
bool names_puzzle(struct cell_row names, const struct read_options *options,
                  struct records *records);
/* For a row that holds no puzzle. Where tables have been joined, the next may have its columns in
 * another order. */
bool is_second_header(const struct header *header, struct cell_row names,
                      const struct read_options *options, struct records *records);
#define SECOND_HEADER "a second header, unlike the first; the rest is not read"
/* True if it has added an error, since the table cannot be read as the options ask. */
bool header_reject(const struct header *header, uint64_t line, struct scanner *scanner);
/* A copy in the memory of `records`, or NULL. */
struct header *header_copy(const struct header *header, struct records *records);

/* Adds the row's record. Cells that it lacks are taken to be empty. It may have one more than the
 * header, with the text of all that lie beyond. */
struct record *read_row(const struct header *header, struct cell_row row, struct parser *parser);
/* From 0. */
size_t column_of_puzzle(const struct header *header);
