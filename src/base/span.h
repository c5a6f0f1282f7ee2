/* A view of bytes that someone else owns. It need not end in a NUL, and may contain one. */
#pragma once

#include <stdbool.h>
#include <string.h>
#include <strings.h>

struct span {
    const char *data;
    size_t length;
};

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

/* A missing span is NULL, to which C does not let even 0 be added. */
static inline struct span span_after(struct span span, size_t skipped)
{
    return (struct span){skipped ? span.data + skipped : span.data, span.length - skipped};
}

static inline const char *span_end(struct span span)
{
    return span_after(span, span.length).data;
}

static inline bool is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

static inline struct span span_trim(struct span span, const char *set)
{
    while (span.length && is_one_of(span.data[0], set))
        span = span_after(span, 1);
    while (span.length && is_one_of(span.data[span.length - 1], set))
        span.length--;
    return span;
}

static inline bool span_starts(struct span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.data, prefix, length) == 0;
}

static inline bool span_ends(struct span span, const char *suffix)
{
    const size_t length = strlen(suffix);
    return span.length >= length && memcmp(span_end(span) - length, suffix, length) == 0;
}

static inline bool span_has(struct span span, const char *part)
{
    return memmem(span.data, span.length, part, strlen(part)) != NULL;
}

static inline bool span_equals(struct span a, struct span b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* Equality that ignores letter case. */
static inline bool span_is(struct span span, const char *word)
{
    return span.length == strlen(word) &&
           (!span.data || strncasecmp(span.data, word, span.length) == 0);
}

static inline size_t span_count(struct span span, char c)
{
    size_t count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += span.data[i] == c;
    return count;
}

/* Takes the text before the next `delimiter` off `rest`. After the last, rest->data is NULL. */
static inline struct span span_cut(struct span *rest, char delimiter)
{
    const struct span all = *rest;
    const char *end = all.data ? memchr(all.data, delimiter, all.length) : NULL;
    *rest = end ? span_between(end + 1, span_end(all)) : (struct span){0};
    return end ? span_between(all.data, end) : all;
}

/* Takes the next run of characters that are not `separators` off `rest`; empty at the end. */
static inline struct span span_word(struct span *rest, const char *separators)
{
    while (rest->length && is_one_of(rest->data[0], separators))
        *rest = span_after(*rest, 1);
    struct span word = {rest->data, 0};
    while (word.length < rest->length && !is_one_of(word.data[word.length], separators))
        word.length++;
    *rest = span_after(*rest, word.length);
    return word;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}
