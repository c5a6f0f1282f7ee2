#include "grid/records.h"

#include "grid/omission.h"
#include "grid/rules.h"

const struct record blank_record = {.result.status = STATUS_PENDING};

struct record *records_add_slowly(struct records *records)
{
    const size_t capacity = MAX(2 * records->capacity, 4);
    struct record *items = reallocarray(records->items, capacity, sizeof *items);
    if (!items) {
        records->failed = true;
        free(records->discard.result.message);
        return &records->discard;
    }
    records->items = items;
    records->capacity = capacity;
    return &items[records->count++];
}

void *records_take(struct records *records, size_t size)
{
    void *room = arena_take_aligned(&records->arena, size);
    records->failed |= !room;
    return room;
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

/* NULL stays NULL. */
static void *copy_of(struct records *records, const void *original, size_t size)
{
    void *copy = original ? records_take(records, size) : NULL;
    return copy ? memcpy(copy, original, size) : NULL;
}

struct part *records_keep_part(struct records *records, const struct part *part)
{
    struct part *copy = copy_of(records, part, sizeof *part);
    if (copy) {
        copy->member = records_keep(records, part->member);
        copy->sheet = records_keep(records, part->sheet);
    }
    return copy;
}

struct record *records_add_copy(struct records *records, const struct record *original)
{
    struct record *record = records_add(records, 0, FORM_GRID);
    *record = *original;
    struct puzzle *puzzle = &record->puzzle;
    struct result *result = &record->result;
    const size_t cells = shape_cells(puzzle->shape);
    puzzle->cells = copy_of(records, puzzle->cells, cells);
    puzzle->candidates = copy_of(records, puzzle->candidates, cells * sizeof(candidates));
    if (puzzle->rules &&
        !(puzzle->rules = rules_copy(&records->arena, puzzle->rules, puzzle->shape)))
        records->failed = true;
    result->solution = copy_of(records, result->solutions ? result->solution : NULL, cells);
    result->rating = copy_of(records, result->rating, sizeof *result->rating);
    result->details = NULL;
    record->origin.id = records_keep(records, record->origin.id);
    record->origin.answer = records_keep(records, record->origin.answer);
    record->origin.reference = records_keep(records, record->origin.reference);
    record->origin.omitted = copy_of(records, record->origin.omitted, sizeof(struct omission));
    record->origin.part = records_keep_part(records, record->origin.part);
    record->origin.kept = copy_of(records, record->origin.kept, kept_size(record->origin.kept));
    if (result->message && !(result->message = strdup(result->message)))
        records->failed = true;
    return record;
}

struct record *records_adopt(struct records *records, struct record *original)
{
    struct record *record = records_add_copy(records, original);
    free(original->result.message);
    original->result.message = NULL;
    return record;
}

void records_trim(struct records *records, size_t from, size_t to)
{
    for (size_t i = 0; i < from; i++)
        free(records->items[i].result.message);
    for (size_t i = to; i < records->count; i++)
        free(records->items[i].result.message);
    if (from)
        memmove(records->items, records->items + from, (to - from) * sizeof *records->items);
    records->count = to - from;
}

void records_clear(struct records *records)
{
    for (size_t i = 0; i < records->count; i++)
        if (records->items[i].result.message)
            free(records->items[i].result.message);
    records->count = 0;
    arena_free(&records->arena);
}

void records_free(struct records *records)
{
    records_clear(records);
    free(records->items);
    free(records->discard.result.message);
    *records = (struct records){0};
}
