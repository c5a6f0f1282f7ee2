/* The parsers that take one line or one value. Each gets a buffer with no more slack than it is
 * promised, so that any overrun shows. */
#include <assert.h>
#include <stdlib.h>

#include "read/drawn/labels.h"
#include "read/drawn/pattern.h"
#include "read/fold.h"
#include "read/notation/prose.h"
#include "read/notation/value.h"
#include "read/syntax/header.h"
#include "read/tree/content.h"
#include "read/tree/parse.h"
#include "read/tree/skim.h"
#include "read/tree/yajl.h"
#include "read/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void find_words(struct span line, struct records *records)
{
    const struct span puzzle = find_puzzle_word(line);
    if (puzzle.data) {
        const struct span rest = span_between(span_end(puzzle), span_end(line)),
                          answer = find_answer_word(rest, puzzle);
        assert(!answer.data || (answer.data >= rest.data && span_end(answer) <= span_end(rest)));
    }
    (void)holds_cells(line);
    (void)after_row_label(line);
    (void)literal_start(line);
    struct line_split split;
    (void)split_line(line, &split);
    static const struct read_options options;
    struct header header;
    struct span row = line;
    const struct cell_row names = split_fields(span_cut(&row, '\n'), ',', records);
    if (header_open(&header, names, split_fields(row.data ? row : line, ',', records), &options,
                    records) &&
        header.roles.at[ROLE_PUZZLE])
        assert(column_of_puzzle(&header) < header.width);
    struct symbols grid;
    if (prose_last_grid(line, 9, &grid))
        assert(grid.count == 81);
}

/* The skim must end a JSON value just where yajl does. */
static void parse_brackets(struct span text, struct records *records)
{
    struct tree tree = {0};
    /* A cursor promises slack. Brackets there show a skim that heeds more than the text. */
    char *padded = malloc(text.length + PATTERN_BYTES);
    assert(padded);
    memset(mempcpy(padded, text.data, text.length), ']', PATTERN_BYTES);
    const struct skim skim = skim_value((struct span){padded, text.length}, true);
    assert(skim.text.length <= text.length);
    tree.arena = &records->arena;
    tree.source = text;
    if (!json_load() && json_parse(&tree) && !find_line_end(text) && text.data[0] != '(')
        assert(skim.outcome == SKIM_CLOSED && char_is(span_end(skim.text)[-1], CHAR_CLOSER));
    if (!tree_parse(&tree, text, 1, records)) {
        static const struct read_options options;
        const struct roles roles = roles_of(tree.nodes, &options, records);
        assert(tree.nodes->size == tree.count && roles.at[ROLE_PUZZLE] < tree.count);
        (void)content_of(tree.nodes, false, &options, records);
    }
    tree_free(&tree);
    free(padded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    const struct span text = {(const char *)data, size};
    struct records records = {0};
    find_words(text, &records);
    if (char_is(text.data[0], CHAR_OPENER))
        parse_brackets(text, &records);
    char *copy = malloc(size);
    assert(copy);
    assert(fold_to_ascii(memcpy(copy, data, size), size).length <= size);
    const struct record *record = read_string(text, 1, (struct shape){0}, &records);
    assert(record->result.status == STATUS_ERROR || record->puzzle.cells);
    free(copy);
    records_free(&records);
    return 0;
}
