#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool text_grow(struct text *text, size_t more)
{
    const size_t capacity = MAX(text->length + more + TEXT_SLACK, 2 * text->capacity + 256);
    char *data = realloc(text->data, capacity);
    if (!data) {
        text->failed = true;
        return false;
    }
    text->data = data;
    text->capacity = capacity;
    return true;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

void text_format(struct text *text, const char *format, ...)
{
    for (size_t room = 128; text_reserve(text, room);) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        if (length < 0) {
            text->failed = true;
            return;
        }
        if ((size_t)length < room) {
            text->length += (size_t)length;
            return;
        }
        room = (size_t)length + 1;
    }
}

const char *text_string(struct text *text)
{
    char *end = text_reserve(text, 1);
    if (!end)
        return "";
    *end = '\0';
    return text->data;
}
