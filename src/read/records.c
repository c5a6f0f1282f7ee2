#include "read/records.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const struct record blank_record = {.status = STATUS_PENDING};

struct record *records_add_slowly(struct records *records)
{
    const size_t capacity = MAX(2 * records->capacity, 4);
    struct record *items = reallocarray(records->items, capacity, sizeof *items);
    if (!items) {
        records->failed = true;
        free(records->discard.message);
        return &records->discard;
    }
    records->items = items;
    records->capacity = capacity;
    return &items[records->count++];
}

void record_reject(struct record *record, uint64_t line, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    record_explain(record, "line %" PRIu64 ": %s", line, cause);
    record->status = STATUS_ERROR;
    record->cells = NULL;
}

struct span records_keep(struct records *records, struct span bytes)
{
    if (!bytes.data)
        return bytes;
    char *copy = arena_take(&records->arena, bytes.length);
    records->failed |= !copy;
    return copy ? (struct span){memcpy(copy, bytes.data, bytes.length), bytes.length}
                : (struct span){0};
}

struct record *records_adopt(struct records *records, struct record *stranger)
{
    struct record *record = records_add(records, stranger->line, stranger->form);
    *record = *stranger;
    const struct span cells = {(const char *)stranger->cells, shape_cells(stranger->shape)};
    record->cells = (uint8_t *)records_keep(records, cells).data;
    record->id = records_keep(records, stranger->id);
    record->answer = records_keep(records, stranger->answer);
    stranger->message = NULL;
    return record;
}

void records_clear(struct records *records)
{
    for (size_t i = 0; i < records->count; i++)
        if (records->items[i].message)
            free(records->items[i].message);
    records->count = 0;
    arena_free(&records->arena);
}

void records_free(struct records *records)
{
    records_clear(records);
    free(records->items);
    free(records->discard.message);
    *records = (struct records){0};
}
