#include "grid/kept.h"

#include "grid/records.h"

#define NULL_LENGTH UINT32_MAX

enum { IS_JSON = 1, IS_ANSWER = 2, USE_SHIFT = 2 };

static void add_text(struct text *columns, struct span text)
{
    const uint32_t length = text.data ? (uint32_t)text.length : NULL_LENGTH;
    text_add_span(columns, (struct span){(const char *)&length, sizeof length});
    text_add_span(columns, text);
}

void kept_add_column(struct text *columns, struct kept_column column)
{
    text_add_char(columns, (char)(column.is_json * IS_JSON | column.is_answer * IS_ANSWER |
                                  column.use << USE_SHIFT));
    add_text(columns, column.name);
    add_text(columns, column.value);
}

const struct kept *kept_finish(struct text *columns, struct records *records)
{
    records->failed |= columns->failed;
    struct kept *kept =
        columns->failed ? NULL : records_take(records, sizeof *kept + columns->length);
    if (kept) {
        kept->length = columns->length;
        memcpy(kept->bytes, text_span(columns).data, columns->length);
    }
    text_free(columns);
    return kept;
}

static struct span take_text(const struct kept *kept, size_t *at)
{
    uint32_t length;
    memcpy(&length, kept->bytes + *at, sizeof length);
    *at += sizeof length;
    if (length == NULL_LENGTH)
        return (struct span){0};
    *at += length;
    return (struct span){kept->bytes + *at - length, length};
}

bool kept_next_in_row(const struct kept *kept, size_t *at, struct kept_column *column)
{
    if (!kept || *at == kept->length)
        return false;
    const char flags = kept->bytes[(*at)++];
    column->is_json = flags & IS_JSON;
    column->is_answer = flags & IS_ANSWER;
    column->use = (enum kept_use)(flags >> USE_SHIFT);
    column->name = take_text(kept, at);
    column->value = take_text(kept, at);
    return true;
}

bool kept_next(const struct kept *kept, size_t *at, struct kept_column *column)
{
    while (kept_next_in_row(kept, at, column))
        if (column->use == KEPT_ONLY)
            return true;
    return false;
}

static struct kept_column kept_find(const struct kept *kept, struct span name)
{
    struct kept_column column;
    for (size_t at = 0; kept_next(kept, &at, &column);)
        if (span_equals(column.name, name))
            return column;
    return (struct kept_column){0};
}

struct kept_column kept_used_as(const struct kept *kept, enum kept_use use)
{
    struct kept_column column;
    for (size_t at = 0; kept_next_in_row(kept, &at, &column);)
        if (column.use == use)
            return column;
    return (struct kept_column){0};
}

struct kept_column kept_follow(const struct kept *kept, size_t *at, struct span name)
{
    struct kept_column next;
    return kept_next(kept, at, &next) && span_equals(next.name, name) ? next
                                                                      : kept_find(kept, name);
}
