#include "read/prose.h"

#include "read/chars.h"

enum { PARTS = CHAR_PARTS_WORDS | CHAR_PARTS_CELLS };

struct grid_finder {
    unsigned size, found;
    size_t rows;            /* in a row so far */
    symbol ring[MAX_CELLS]; /* the last `size` of them */
    bool headed;            /* the first counts up, as the head of a Markdown table does */
    struct symbols *grid;
};

/* Rows that make no whole number of grids have one too many or too few, and so give none. */
static void end_rows(struct grid_finder *finder)
{
    const size_t size = finder->size, rows = finder->rows;
    finder->rows = 0;
    if (rows < size || rows % size > finder->headed)
        return;
    symbol cells[MAX_CELLS];
    for (size_t row = 0; row < size; row++)
        memcpy(cells + row * size, finder->ring + (rows + row) % size * size, size);
    const bool another =
        rows >= 2 * size || (finder->found && memcmp(cells, finder->grid->items, size * size) != 0);
    finder->found = another ? 2 : MAX(finder->found, 1);
    symbols_clear(finder->grid);
    finder->grid->count = size * size;
    memcpy(finder->grid->items, cells, size * size);
}

static void add_row(struct grid_finder *finder, const symbol *cells)
{
    const unsigned size = finder->size;
    if (finder->rows == 0) {
        finder->headed = true;
        for (unsigned i = 0; i < size; i++)
            finder->headed &= cells[i] == cells[0] + i;
    }
    memcpy(finder->ring + finder->rows++ % size * size, cells, size);
}

static bool is_cell_word(struct span word, unsigned size)
{
    size_t letters = 0;
    for (size_t i = 0; i < word.length; i++) {
        const symbol s = symbol_of_char(word.data[i]);
        if (s == SYMBOL_BAD || (is_letter_symbol(s) && (size <= 9 || word.data[i] > 'Y')))
            return symbol_of_word(word) != SYMBOL_BAD;
        letters += is_letter_symbol(s);
    }
    return word.length == 1 || word.length % size == 0 || !letters;
}

/* A run of words that are all cells counts if it is a row, or several. */
static bool take_run(struct grid_finder *finder, struct span run)
{
    const unsigned size = finder->size;
    struct symbols cells;
    for (int apart = 1; apart >= 0; apart--) {
        symbols_clear(&cells);
        for (struct span rest = run, word; (word = take_word(&rest, PARTS)).length;)
            (apart ? symbols_add_word : symbols_add_packed)(&cells, word);
        if (cells.bad[0] || cells.count < size || cells.count > MAX_CELLS)
            continue;
        const bool extra = cells.count % size == 1;
        const bool numbered = extra && cells.count == size + 1 && !span_ends(run, ".");
        if (cells.count % size && !numbered && !(extra && span_ends(run, ".")))
            continue;
        if (cells.count / size == size)
            end_rows(finder);
        for (size_t at = numbered; at + size <= cells.count; at += size)
            add_row(finder, cells.items + at);
        if (cells.count / size == size)
            end_rows(finder);
        return true;
    }
    return false;
}

static void take_line(struct grid_finder *finder, struct span line)
{
    if (!(classes_in(line) & (CHAR_DIGIT | CHAR_LETTER)) &&
        (span_count(line, '.') + span_count(line, '_')) != finder->size)
        return; /* a border, or nothing */
    bool has_rows = false;
    struct span run = {0};
    for (struct span rest = line;;) {
        struct span word = take_word(&rest, PARTS);
        if (span_starts(word, "**") && span_ends(word, "**")) /* bold, in Markdown */
            word = span_trim(word, "*").length ? span_trim(word, "*") : word;
        const bool label = span_starts(rest, ":");
        if (word.length && !label && is_cell_word(word, finder->size)) {
            run = span_between(run.data ? run.data : word.data, span_end(word));
            continue;
        }
        has_rows |= run.data && take_run(finder, run);
        run = (struct span){0};
        if (word.length == 0)
            break;
    }
    if (!has_rows)
        end_rows(finder);
}

unsigned prose_last_grid(struct span text, unsigned size, struct symbols *grid)
{
    struct grid_finder finder = {.size = size, .grid = grid};
    for (const char *end; (end = find_line_end(text)); text = span_between(end + 1, span_end(text)))
        take_line(&finder, span_between(text.data, end));
    take_line(&finder, text);
    end_rows(&finder);
    return finder.found;
}
