/* A link that has the 81 cells somewhere in its path or its query. */
#include "read/cells.h"
#include "read/notation/notation.h"
#include "read/packed.h"

static struct span find_cells(struct span link)
{
    for (struct span word; (word = span_word(&link, "/?#&=:,; ")).length;)
        if (word.length == CLASSIC_CELLS && span_trim(word, "0123456789._-").length == 0)
            return word;
    return (struct span){0};
}

static bool recognises(struct span text)
{
    return (span_starts(text, "http://") || span_starts(text, "https://") ||
            span_starts(text, "www.")) &&
           find_cells(text).data;
}

static void parse(struct span text, struct record *record, struct records *records)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_packed(&symbols, find_cells(text));
    symbols_to_puzzle(&symbols, &(struct drawing){0}, record, records);
}

const struct notation link_notation = {.recognises = recognises, .parse = parse};
