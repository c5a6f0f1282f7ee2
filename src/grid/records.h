/* A list of records, with the memory that they point to. */
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "grid/record.h"

struct records {
    struct record *items;
    size_t count, capacity;
    struct arena arena;
    bool failed;           /* memory has run out */
    struct record discard; /* stands in for a new record then */
};

/* Copying this is several times faster than the string instruction that GCC clears one with. */
extern const struct record blank_record;

struct record *records_add_slowly(struct records *records);

/* A new, pending record. The pointer is good until the next is added. */
static inline struct record *records_add(struct records *records, uint64_t line, enum form form)
{
    struct record *record = records->count < records->capacity ? &records->items[records->count++]
                                                               : records_add_slowly(records);
    *record = blank_record;
    record->origin.line = line;
    record->origin.form = form;
    return record;
}

/* Aligned room that lasts as long as the list; NULL, with `failed` set, if there is none. */
void *records_take(struct records *records, size_t size);
/* Copies bytes to where they last as long as the list. A NULL span stays one. */
struct span records_keep(struct records *records, struct span bytes);
/* The same for a part, with its names. NULL stays NULL. */
struct part *records_keep_part(struct records *records, const struct part *part);
/* Adds a copy of another list's record, with all that it points to but the task's details. */
struct record *records_add_copy(struct records *records, const struct record *original);
/* The same, but it takes over the message. */
struct record *records_adopt(struct records *records, struct record *original);
/* Keeps only the records from `from` to before `to`. */
void records_trim(struct records *records, size_t from, size_t to);
/* There must be one. */
static inline void records_drop_last(struct records *records)
{
    free(records->items[--records->count].result.message);
}

void records_clear(struct records *records);
void records_free(struct records *records);
