/* Any bytes through the reader, for the unit tests and the fuzzers. Aborts if the system fails. */
#pragma once

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "read/reader.h"

struct feed {
    int fd;
    struct span input;
    size_t step;
};

/* Each packet is the whole of one read. It stops if the reader has lost interest. */
static inline void *feed_packets(void *context)
{
    struct feed *feed = context;
    for (ssize_t sent = 1; feed->input.length && sent > 0;)
        if ((sent = send(feed->fd, feed->input.data, MIN(feed->step, feed->input.length),
                         MSG_NOSIGNAL)) > 0)
            feed->input = span_after(feed->input, (size_t)sent);
    close_quietly(&feed->fd);
    return NULL;
}

/* With a `step`, of up to 1000, the reader gets only so many bytes from each read. */
static inline void read_all(struct span input, size_t step, const struct read_options *options,
                            struct records *all)
{
    int ends[2] = {step ? -1 : memfd_create("input", 0), -1};
    if (step ? socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0
             : write_all(ends[0], input) != 0 || lseek(ends[0], 0, SEEK_SET) != 0)
        abort();
    struct feed feed = {ends[1], input, step};
    pthread_t feeder;
    if (step && pthread_create(&feeder, NULL, feed_packets, &feed) != 0)
        abort();
    struct reader *reader = reader_create(ends[0], options);
    struct reading reading = {0};
    struct records some = {0};
    while (!reader_at_end(reader)) {
        if (reader_find(reader, &reading, NULL) != 0)
            abort();
        reading_parse(&reading, &some);
        for (size_t i = 0; i < some.count; i++)
            records_add_copy(all, &some.items[i]);
        records_clear(&some);
    }
    records_free(&some);
    reading_free(&reading);
    reader_destroy(reader);
    close_quietly(&ends[0]);
    if (step && pthread_join(feeder, NULL) != 0)
        abort();
}

/* A line for each record, with all that the reader has said of it. */
static inline void describe_all(const struct records *records, bool with_origin, struct text *out)
{
    for (const struct record *record = records->items;
         records->count && record < records->items + records->count; record++) {
        if (record->result.status == STATUS_ERROR)
            text_format(out, "error %s", record->result.message);
        for (unsigned cell = 0; record->puzzle.cells && cell < shape_cells(record->puzzle.shape);
             cell++)
            text_add_char(out, symbol_for(record->puzzle.alphabet, record->puzzle.cells[cell]));
        if (with_origin) {
            text_format(out, " line %d form %d id ", (int)record->origin.line, record->origin.form);
            text_add_span(out, record->origin.id);
            text_add(out, " answer ");
            text_add_span(out, record->origin.answer);
        }
        text_add_char(out, '\n');
    }
}
