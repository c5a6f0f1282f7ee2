/*
 * Bytes to records, in two steps. reader_find() is the serial one: it unpacks and decodes, and
 * finds where the records are. reading_parse() then makes them, on many threads at once. The
 * records do not depend on how the bytes arrive.
 */
#pragma once

#include "base/turn.h"
#include "read/reading.h"

struct reader;

/* Leaves the descriptor open. The options must outlast the reader and its readings. NULL if memory
 * has run out. */
struct reader *reader_create(int fd, const struct read_options *options);
void reader_destroy(struct reader *reader);

/*
 * Reads a stretch of text, and replaces what the reading held with what that has found, which may
 * be nothing. The turn is polled, since a workbook or an archive may hold much before that text.
 * Returns 0 or an errno value.
 */
int reader_find(struct reader *reader, struct reading *reading, struct turn *turn);
bool reader_at_end(const struct reader *reader);
/* False for a pipe or a terminal, where reading may wait for long. */
bool reader_is_on_disk(const struct reader *reader);
uint64_t reader_bytes_read(const struct reader *reader);

/* Every file gets a record. This adds the error for one that has given none. */
void reject_empty_file(bool has_bytes, struct records *records);
