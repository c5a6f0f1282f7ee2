#include "grid/kept.h"

#include "grid/records.h"

#define NULL_LENGTH UINT32_MAX

static void add_text(struct text *columns, struct span text)
{
    const uint32_t length = text.data ? (uint32_t)text.length : NULL_LENGTH;
    text_add_span(columns, (struct span){(const char *)&length, sizeof length});
    text_add_span(columns, text);
}

void kept_add(struct text *columns, struct span name, struct span value)
{
    add_text(columns, name);
    add_text(columns, value);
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

bool kept_next(const struct kept *kept, size_t *at, struct kept_column *column)
{
    if (!kept || *at == kept->length)
        return false;
    column->name = take_text(kept, at);
    column->value = take_text(kept, at);
    return true;
}

struct span kept_value(const struct kept *kept, struct span name)
{
    struct kept_column column;
    for (size_t at = 0; kept_next(kept, &at, &column);)
        if (names_match(column.name, name))
            return column.value;
    return (struct span){0};
}
