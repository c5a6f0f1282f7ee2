/*
 * Bytes to records, in two steps. reader_read() is the serial one. Where a line is sure to be one
 * record, as in a list of puzzles or a table, it only notes where the line is; chunk_parse() then
 * does the rest, on many threads at once.
 */
#pragma once

#include "grid/piece.h"
#include "read/table.h"

/* A line, a table's row or a string in a literal. */
enum { MAX_RECORD_BYTES = 1 << 20 };

struct read_options {
    uint64_t max_file_size;
    struct shape box; /* for grids of its size that are not drawn with boxes; may be all zero */
};

/* Some records of a file, with the text that they point into. */
struct chunk {
    struct piece piece;
    struct text text;
    struct text unparsed; /* the line of each record that has no cells yet, as spans */
    struct table table;
    size_t packed_offset;
    struct shape box;
};

struct reader;

/* Leaves the descriptor open. NULL if memory has run out. */
struct reader *reader_create(int fd, const struct read_options *options);
void reader_destroy(struct reader *reader);

/*
 * Does a bounded amount of work, which may add records to the chunk. A chunk that has records must
 * be cleared before it is passed again, unless it has only the file's first. Returns 0 or an errno
 * value.
 */
int reader_read(struct reader *reader, struct chunk *chunk);
/* True once every record has been read. A file always has at least one, if only an error. */
bool reader_at_end(const struct reader *reader);
/* False for a pipe or a terminal, where reading may wait for long. */
bool reader_is_on_disk(const struct reader *reader);
uint64_t reader_bytes_read(const struct reader *reader);

void chunk_parse(struct chunk *chunk);
/* Leaves the piece's records. */
void chunk_free(struct chunk *chunk);
