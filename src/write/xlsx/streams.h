/*
 * Any number of streams in one temporary file, so that a thousand sheets take one descriptor. They
 * are written one after another. Afterwards each can be rewound and read.
 */
#pragma once

#include <stdio.h>
#include <sys/queue.h>

struct streams {
    int fd;
    int error;           /* the errno value of the first read or write that failed, or 0 */
    off_t size, longest; /* of all, and of one */
    off_t read;          /* how many bytes have been read back */
    LIST_HEAD(, stream) open;
};

/* Returns 0 or an errno value. Call streams_close() either way. */
int streams_open(struct streams *streams);
/* Flush the stream before, which then takes no more. NULL if memory has run out. */
FILE *streams_add(struct streams *streams);
/* Also closes every stream that is still open. */
void streams_close(struct streams *streams);
