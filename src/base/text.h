/* A growing buffer. Running out of memory sets `failed`, so one check at the end is enough. */
#pragma once

#include <stdint.h>

#include "base/macros.h"
#include "base/span.h"

/* This much past the reserved room may be read or scribbled on, for the sake of whole vectors. */
enum { TEXT_SLACK = 32 };

struct text {
    char *data;
    size_t length, capacity;
    bool failed;
};

bool text_grow(struct text *text, size_t more);
void text_free(struct text *text);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* The contents with a NUL after them; "" if memory has run out. */
const char *text_string(struct text *text);

/* Room for `more` bytes at the end, or NULL. Follow with text_extend_to(). */
static inline char *text_reserve(struct text *text, size_t more)
{
    if (text->capacity - text->length < more + TEXT_SLACK && !text_grow(text, more))
        return NULL;
    return text->data + text->length;
}

static inline void text_extend_to(struct text *text, const char *end)
{
    text->length = (size_t)(end - text->data);
}

static inline void text_add_span(struct text *text, struct span span)
{
    char *end = text_reserve(text, span.length);
    if (end && span.data)
        text_extend_to(text, mempcpy(end, span.data, span.length));
}

static inline void text_add(struct text *text, const char *string)
{
    text_add_span(text, span_of(string));
}

static inline void text_add_char(struct text *text, char c)
{
    text_add_span(text, (struct span){&c, 1});
}

static inline struct span text_span(const struct text *text)
{
    return (struct span){text->data ? text->data : "", text->length};
}
