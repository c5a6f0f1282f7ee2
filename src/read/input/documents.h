/*
 * From a file's bytes to its documents. A file is one document, an archive has one for each member,
 * and a workbook one for each sheet. A sheet comes as rows of cells, and text as UTF-8.
 *
 *     file -> [gzip] -> [members] -> [decoder] -> text
 *                                 -> workbook  -> rows
 */
#pragma once

#include "base/text.h"
#include "grid/part.h"
#include "read/input/cell_row.h"
#include "read/input/stream.h"
#include "read/options.h"

struct documents {
    /* The syntaxes call through these, so that the library, which reads only strings, can be linked
     * without what unpacks files. */
    size_t (*read)(struct documents *documents, char *bytes, size_t room, bool *ended);
    bool (*next_row)(struct documents *documents, struct cell_row *row);

    const struct read_options *options;
    int fd;
    bool on_disk, begun, at_end, exhausted;
    uint64_t size, bytes_read; /* the size is 0 unless it is on disk */
    struct fault fault;        /* ends the whole input */
    enum medium medium;        /* of the document */
    struct part part;          /* where it lies in the file; good until the next document */
    struct text refusal;       /* why the document, or the rest of it, cannot be read */

    struct byte_stream *text, *gzip, *decoder; /* each may be NULL */
    struct members *members;
    struct workbook *workbook;
    bool workbook_refused, had_office_xml;
    uint64_t parts_left; /* of max_file_size, for the parts of all workbooks */

    /* A zip that is not on disk is held, to see if it is a workbook. If not, it is replayed. */
    struct text held, held_member;
    size_t replayed;
    struct byte_stream *after_held;

    struct byte_stream file, replay;
};

void documents_init(struct documents *documents, int fd, const struct read_options *options);
/* Goes to the next document, or the first. If there is none, or after a fault, it is empty. */
void documents_next(struct documents *documents);
/* False if no other document can follow. */
bool documents_may_go_on(const struct documents *documents);
/* Reads from the document into `room` bytes, 64 or more. Sets `ended` if nothing more is
 * to come. */
size_t documents_read(struct documents *documents, char *bytes, size_t room, bool *ended);
/* For a workbook's sheet: its next row that is not empty, which lasts until the next call. */
bool documents_next_row(struct documents *documents, struct cell_row *row);
void documents_close(struct documents *documents);
