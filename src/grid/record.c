#include "grid/record.h"

#include <stdarg.h>
#include <stdio.h>

#include "grid/rules.h"

#define NAME(word)             \
    {                          \
        word, sizeof(word) - 1 \
    }
const struct status_name status_names[] = {
    [STATUS_UNIQUE] = NAME("unique"),   [STATUS_MULTIPLE] = NAME("multiple"),
    [STATUS_SOLVED] = NAME("solved"),   [STATUS_UNSOLVABLE] = NAME("unsolvable"),
    [STATUS_VALID] = NAME("valid"),     [STATUS_COMPLETE] = NAME("complete"),
    [STATUS_CORRECT] = NAME("correct"), [STATUS_WRONG] = NAME("wrong"),
    [STATUS_INVALID] = NAME("invalid"), [STATUS_TIMEOUT] = NAME("timeout"),
    [STATUS_ERROR] = NAME("error"),     [STATUS_PENDING] = NAME("pending"),
};

char symbol_for(enum alphabet alphabet, unsigned value)
{
    static const char *const symbols[] = {
        [ALPHABET_USUAL] = ".123456789ABCDEFGHIJKLMNOP",
        [ALPHABET_HEX] = ".0123456789ABCDEF",
        [ALPHABET_LETTERS] = ".ABCDEFGHIJKLMNOPQRSTUVWXY",
    };
    return symbols[alphabet][value];
}

void record_explain(struct record *record, const char *format, ...)
{
    char *message;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0)
        message = NULL; /* the status stands without it */
    va_end(arguments);
    free(record->message);
    record->message = message;
}

bool record_explain_clash(struct record *record, const uint8_t *cells)
{
    struct clash clash;
    if (!find_clash(record->shape, cells, &clash))
        return false;
    const unsigned size = record->shape.size;
    record_explain(record, "%c appears twice in %s %u: r%uc%u and r%uc%u",
                   symbol_for(record->alphabet, cells[clash.first]), unit_kind_name(clash.kind),
                   unit_of(record->shape, clash.kind, clash.first) + 1, clash.first / size + 1,
                   clash.first % size + 1, clash.second / size + 1, clash.second % size + 1);
    return true;
}

void record_conclude_empty(struct record *record, bool exhausted)
{
    /* Clues that clash have no solution, so only now is it worth looking for them. */
    const bool clashing = record_explain_clash(record, record->cells);
    record->complete = clashing || exhausted;
    record->status = clashing ? STATUS_INVALID : exhausted ? STATUS_UNSOLVABLE : STATUS_TIMEOUT;
}
