/*
 * From a file's bytes to its documents' text, in UTF-8 (or in whatever 8-bit code it had). A file
 * is one document, an archive has one for each member, and a workbook one for each sheet.
 *
 *     file -> [gzip] -> [members] -> [decoder | workbook] -> text
 */
#pragma once

#include "base/text.h"
#include "grid/part.h"
#include "read/input/stream.h"
#include "read/options.h"

struct documents {
    const struct read_options *options;
    int fd;
    bool on_disk, begun, at_end, exhausted;
    uint64_t size, bytes_read; /* the size is 0 unless it is on disk */
    struct fault fault;        /* ends the whole input */
    struct text name;          /* of the document; empty if the file is its own one */
    enum medium medium;        /* of the document */
    struct part part;          /* where it lies in the file; good until the next document */
    struct text refusal;       /* why the document is no text, if it is none */

    struct byte_stream *text, *gzip, *decoder; /* each may be NULL */
    struct members *members;
    struct workbook *workbook;
    struct byte_stream file;
};

void documents_init(struct documents *documents, int fd, const struct read_options *options);
/* Goes to the next document, or the first. If there is none, or after a fault, it is empty. */
void documents_next(struct documents *documents);
/* False if no other document can follow. */
bool documents_may_go_on(const struct documents *documents);
/* Reads from the document into `room` bytes, 64 or more. Sets `ended` if nothing more is
 * to come. */
size_t documents_read(struct documents *documents, char *bytes, size_t room, bool *ended);
void documents_close(struct documents *documents);
