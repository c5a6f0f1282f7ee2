#include "read/notation/prose.h"

#include "read/chars.h"

struct grid_finder {
    unsigned size, found;
    size_t words;           /* before the last row, on its line */
    size_t rows;            /* in a row so far */
    symbol ring[MAX_CELLS]; /* the last `size` of them */
    bool headed;            /* the first counts up, as the head of a Markdown table does */
    /*
     * The last grid that is wanted among these rows. Only their number will tell whether the first
     * is a head, so there is one for each case: without a head, and with one.
     */
    struct last_grid {
        bool found;
        symbol cells[MAX_CELLS];
    } last[2];
    const struct puzzle *answered; /* if set, only grids that fill all its cells are wanted */
    struct symbols *grid;
};

static bool is_wanted(const struct grid_finder *finder)
{
    const size_t size = finder->size;
    for (size_t cell = 0; finder->answered && cell < size * size; cell++)
        if (symbol_value(finder->ring[cell], finder->answered->alphabet, finder->size) == 0)
            return false;
    return true;
}

/* Rows that make no whole number of grids have one too many or too few, and so give none. */
static void end_rows(struct grid_finder *finder)
{
    const size_t size = finder->size, rows = finder->rows, heads = size ? rows % size : 0;
    const bool found = heads <= finder->headed && finder->last[heads].found;
    finder->rows = 0;
    finder->last[0].found = finder->last[1].found = false;
    if (!found)
        return;
    const symbol *cells = finder->last[heads].cells;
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
        for (unsigned i = 1; i < size; i++)
            finder->headed &= cells[i] == cells[0] + i;
    }
    memcpy(finder->ring + finder->rows++ % size * size, cells, size);
    const size_t heads = finder->rows % size;
    if (finder->rows < size || heads > 1 || !is_wanted(finder))
        return;
    finder->last[heads].found = true;
    for (size_t row = 0; row < size; row++)
        memcpy(finder->last[heads].cells + row * size, finder->ring + (heads + row) % size * size,
               size);
}

/* Whatever can be no part of a cell parts words: any punctuation, of any language. */
static struct span next_word(struct span *rest)
{
    const unsigned in_word = CHAR_DIGIT | CHAR_LETTER | CHAR_BLANK;
    while (rest->length && !char_is(rest->data[0], in_word))
        *rest = span_after(*rest, 1);
    const char *start = rest->data;
    *rest = skip_chars(*rest, in_word);
    return span_between(start, rest->data);
}

static bool is_cell_word(struct span word, unsigned size)
{
    size_t letters = 0;
    for (size_t i = 0; i < word.length; i++) {
        const symbol s = symbol_of_char(word.data[i]);
        if (s == SYMBOL_BAD || (is_letter_symbol(s) && (size <= 9 || word.data[i] > 'Y')))
            return (size > 9 || word.length > 1) && symbol_of_word(word) != SYMBOL_BAD;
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
        for (struct span rest = run, word; (word = next_word(&rest)).length;)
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

/* Emphasis in Markdown has the same marks at both ends, and nothing like them between. */
static struct span without_emphasis(struct span word)
{
    const struct span inner = span_trim(word, "*_");
    const bool marked = inner.length && (span_starts(word, "**") || inner.length > MAX_SIZE) &&
                        inner.data - word.data == span_end(word) - span_end(inner) &&
                        !span_count(inner, '*') && !span_count(inner, '_');
    return marked && (inner.length == 1 || side_of(word.length) == 0) ? inner : word;
}

static void take_line(struct grid_finder *finder, struct span line)
{
    const size_t blank_cells = span_count(line, '.') + span_count(line, '_');
    const bool has_cells = classes_in(line) & (CHAR_DIGIT | CHAR_LETTER) ||
                           (blank_cells && blank_cells == finder->size);
    if (!has_cells || span_is(span_trim(line, " \t"), "\\hline"))
        return; /* a border, or nothing */
    bool has_rows = false, label_due = false;
    size_t words = 0;
    struct span run = {0};
    for (struct span rest = line;;) {
        const struct span word = without_emphasis(next_word(&rest));
        const bool label = word.length <= 2 && (label_due || span_starts(rest, ":"));
        label_due = span_is(word, "row");
        if (word.length && !label && is_cell_word(word, finder->size)) {
            run = span_between(run.data ? run.data : word.data, span_end(word));
            continue;
        }
        /* A sentence under a whole grid may quote a row. */
        if (run.data && words > finder->words && finder->rows % finder->size == 0)
            end_rows(finder);
        if (run.data && take_run(finder, run)) {
            has_rows = true;
            finder->words = words;
        }
        run = (struct span){0};
        words++;
        if (word.length == 0)
            break;
    }
    if (!has_rows)
        end_rows(finder);
}

/* A line may end in an escape too, where the text is JSON. 0 if it starts with no line end. */
static size_t length_of_line_end(struct span text)
{
    return span_starts(text, "\\n")       ? 2
           : span_starts(text, "\\u000a") ? 6
                                          : text.length && char_is(text.data[0], CHAR_LINE_END);
}

static struct span cut_line(struct span *rest)
{
    const char *start = rest->data;
    while (rest->length && !length_of_line_end(*rest))
        *rest = span_after(*rest, 1);
    const struct span line = span_between(start, rest->data);
    *rest = span_after(*rest, length_of_line_end(*rest));
    return line;
}

static unsigned find_grids(struct grid_finder *finder, struct span text)
{
    if (finder->size < MIN_SIZE) /* a record that is no puzzle has no size */
        return 0;
    for (struct span rest = text; rest.length;)
        take_line(finder, cut_line(&rest));
    end_rows(finder);
    if (!finder->found && span_has(text, "[")) { /* indented JSON has a line for each cell */
        take_line(finder, text);
        end_rows(finder);
    }
    return finder->found;
}

unsigned prose_last_grid(struct span text, unsigned size, struct symbols *grid)
{
    return find_grids(&(struct grid_finder){.size = size, .grid = grid}, text);
}

bool prose_last_full_grid(struct span text, const struct puzzle *puzzle, struct symbols *grid)
{
    struct grid_finder finder = {.size = puzzle->shape.size, .answered = puzzle, .grid = grid};
    return find_grids(&finder, text) > 0;
}
