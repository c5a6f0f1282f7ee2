/* The forms of variants: whatever is read must be checked, written, read again and searched. */
#include <assert.h>

#include "grid/breach.h"
#include "read/notation/variant.h"
#include "solve/engines.h"
#include "write/source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct record *read_any(struct span text, struct records *records)
{
    static const struct {
        form_test *is;
        form_reader *read;
    } forms[] = {
        {is_fpuzzles_json, read_fpuzzles_json}, {is_fpuzzles_link, read_fpuzzles_link},
        {is_opaque_link, read_opaque_link},     {is_pencil_marks, read_pencil_marks},
        {is_long_killer, read_long_killer},     {is_solo_id, read_solo_id},
        {is_short_killer, read_short_killer},   {is_jigsaw_line, read_jigsaw_line},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (forms[i].is(text)) {
            struct record *record = records_add(records, 1, FORM_LINE);
            forms[i].read(text, record, records);
            assert(record->puzzle.cells || record->result.message);
            return record->puzzle.cells ? record : NULL;
        }
    return NULL;
}

struct brief_search {
    struct search search;
    const struct puzzle *puzzle;
    unsigned polls;
};

static enum order poll(struct search *search)
{
    return ++CONTAINER_OF(search, struct brief_search, search)->polls > 4 ? ORDER_STOP
                                                                          : ORDER_GO_ON;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count MAYBE_UNUSED)
{
    assert(!find_breach(CONTAINER_OF(search, struct brief_search, search)->puzzle, cells, NULL));
    return false;
}

static void use(const struct puzzle *puzzle)
{
    struct text text = {0};
    struct records again = {0};
    write_source(puzzle, NULL, &text);
    assert(read_any(text_span(&text), &again));
    records_free(&again);
    find_breach(puzzle, puzzle->cells, &text);
    text_free(&text);

    candidates branch[MAX_CELLS];
    puzzle_candidates(puzzle, branch);
    struct brief_search brief = {
        {puzzle->shape, puzzle->rules, branch, .limit = 1, .poll = poll, .found = found},
        .puzzle = puzzle};
    search_variant(&brief.search);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    while (size && data[size - 1] == '\n')
        size--;
    struct records records = {0};
    const struct record *record = read_any((struct span){(const char *)data, size}, &records);
    if (record && !puzzle_is_classic(&record->puzzle))
        use(&record->puzzle);
    records_free(&records);
    return 0;
}
