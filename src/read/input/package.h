/*
 * An office file is a zip of XML parts. libzip finds them in any order, which libarchive cannot,
 * and expat parses one at a time. A handler may pause the parser, so that a sheet is streamed.
 */
#pragma once

#include "base/text.h"
#include "read/input/stream.h"

struct package;

/* Names are without their namespace's prefix. */
struct part_handlers {
    /* False passes over the element, and all that it holds. */
    bool (*start)(void *context, const char *name, const char **attributes);
    void (*end)(void *context, const char *name); /* may be NULL */
};

/* The zip is the open file `fd`, or else `bytes`, which must outlast it. What is unpacked is taken
 * off `left`. NULL if it is no whole zip, or after a fault. */
struct package *package_open(int fd, struct span bytes, struct fault *fault, uint64_t *left);
void package_close(struct package *package);

/* Parts are named in any letter case. The size is as unpacked, and -1 if there is no such part. */
int64_t package_size_of(struct package *package, const char *part);
bool package_part_starts(struct package *package, const char *part, const char *prefix);
/* How many bytes of all its parts have been parsed. */
uint64_t package_bytes_unpacked(const struct package *package);

/* Leaves the part that was being parsed for this one. */
void package_begin(struct package *package, const char *part, const struct part_handlers *handlers,
                   void *context);
/* Returns true when a handler has paused it, and false at the part's end or a fault. */
bool package_parse(struct package *package);
void package_pause(struct package *package);
/* Parses a whole part, with handlers that do not pause. */
void package_read(struct package *package, const char *part, const struct part_handlers *handlers,
                  void *context);

/* From now on, text between tags is added to `text`; with NULL, it is passed over. */
void package_collect(struct package *package, struct text *text);

/* "" if the element has no such attribute. */
const char *attribute_of(const char **attributes, const char *name);

static inline bool same_name(const char *name, const char *wanted)
{
    return name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

enum { MOST_WORKBOOK_BYTES = 256 << 20 };
#define WORKBOOK_TOO_LARGE "the workbook is larger than 256 MiB unpacked; export it as CSV"
#define WORKBOOK_DAMAGED "the workbook is damaged: "
#define ROW_TOO_LONG "a row of the workbook is longer than 1 MiB"
