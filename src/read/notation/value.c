#include "read/notation/value.h"

#include "grid/clash.h"
#include "read/cells.h"
#include "read/chars.h"
#include "read/drawn/grids.h"
#include "read/drawn/line.h"
#include "read/drawn/pattern.h"
#include "read/fold.h"
#include "read/notation/builder.h"
#include "read/notation/notation.h"
#include "read/notation/prose.h"
#include "read/notation/variant.h"
#include "read/packed.h"
#include "read/words.h"

struct span text_of_value(const struct tree_node *value, struct records *records)
{
    if (!is_container(value))
        return node_is_null(value) ? (struct span){0} : value->text;
    struct text json = {0};
    node_write_json(value, &json);
    const struct span text = records_keep(records, text_span(&json));
    records->failed |= json.failed;
    text_free(&json);
    return text.data ? text : span_of("");
}

static struct record *last_of(struct records *records)
{
    return records->failed ? &records->discard : &records->items[records->count - 1];
}

static void drop_from(size_t first, struct records *records)
{
    while (records->count > first)
        records_drop_last(records);
}

/* ---- A string ---- */

enum makeup { ONLY_ROWS, ROWS_AND_WORDS, NO_DRAWING /* a line holds cells, and is no row */ };

static enum makeup add_drawn_lines(struct span text, uint64_t line, struct grids *grids,
                                   struct records *records)
{
    enum makeup makeup = ONLY_ROWS;
    struct pattern pattern = {0};
    while (text.data) {
        const struct span row = span_trim(span_cut(&text, '\n'), "\r");
        if (pattern_matches_line(&pattern, row)) {
            pattern_split(&pattern, row.data, grids_add_row(grids, line, records));
            continue;
        }
        struct line_split split;
        bool as_written;
        const enum line_kind kind = split_drawn_line(row, &split, &as_written);
        if (kind == LINE_OF_CELLS && split_is_row(&split)) {
            row_from_split(grids_add_row(grids, line, records), &split);
            if (as_written)
                pattern_learn(&pattern, row, &split);
        } else if (kind == LINE_OF_BORDER) {
            grids_add_gap(grids, row.length ? GAP_BORDER : GAP_BLANK_LINE, records);
        } else if (holds_cells(row)) {
            return NO_DRAWING;
        } else {
            grids_end(grids, records);
            makeup = ROWS_AND_WORDS;
        }
    }
    return makeup;
}

/* Adds a record only if the text is a drawing of one grid. Among words, it must be a sound one. */
static bool read_drawing(struct span text, uint64_t line, struct shape box, struct records *records)
{
    const size_t first = records->count;
    struct grids grids;
    grids_init(&grids, box);
    const enum makeup makeup = add_drawn_lines(text, line, &grids, records);
    grids_end(&grids, records);
    if (makeup != NO_DRAWING && records->count == first + 1 &&
        (makeup == ONLY_ROWS || is_pending(last_of(records)))) {
        last_of(records)->origin.form = FORM_LINE;
        return true;
    }
    drop_from(first, records);
    return false;
}

/* The commonest drawing: nine lines of nine cells, packed or with a space between each two. */
static bool pack_rows(struct span text, char packed[static CLASSIC_CELLS + 1])
{
    const size_t step = text.length == 2 * CLASSIC_CELLS - 1 ? 2 : 1, width = step == 2 ? 18 : 10;
    if (text.length != 9 * width - 1)
        return false;
    for (size_t cell = 0; cell < CLASSIC_CELLS; cell++) {
        const char *at = text.data + cell / 9 * width + cell % 9 * step;
        if (cell % 9 ? step == 2 && at[-1] != ' ' : cell && at[-1] != '\n')
            return false;
        packed[cell] = *at;
    }
    packed[CLASSIC_CELLS] = '\0';
    return is_packed_puzzle(packed);
}

/* A prompt: words about one grid. Returns how many different grids it has, up to 2. */
static unsigned find_in_prose(struct span text, struct symbols *symbols)
{
    static const unsigned sizes[] = {9, 16, 6, 4, 12, 25};
    unsigned found = 0;
    for (size_t i = 0; i < COUNT_OF(sizes) && !found; i++)
        found = prose_last_grid(text, sizes[i], symbols);
    return found;
}

static bool has_words(struct span text)
{
    for (struct span word; (word = take_word(&text, CHAR_PARTS_WORDS)).length;)
        if (word.length > 2 && word.length < 16 && symbol_of_word(word) == SYMBOL_BAD &&
            is_letter(word.data[0]) && word.data[1] >= 'a' && word.data[1] < 'x')
            return true;
    return false;
}

static struct shape take_box_note(struct span *text)
{
    if (!span_starts(*text, "box "))
        return (struct shape){0};
    *text = span_after(*text, strlen("box "));
    const int rows = take_number(text);
    if (!span_starts(*text, "x"))
        return (struct shape){0};
    *text = span_after(*text, 1);
    return shape_of_box((unsigned)MAX(rows, 0), (unsigned)take_number(text));
}

struct shape find_box_note(struct span text)
{
    const char *at = text.length ? memmem(text.data, text.length, " box ", strlen(" box ")) : NULL;
    if (!at || memchr(text.data, '#', (size_t)(at - text.data)))
        return (struct shape){0};
    text = span_between(at + 1, span_end(text));
    return take_box_note(&text);
}

struct shape shape_of_box_note(struct span text)
{
    const struct shape box = take_box_note(&text);
    return text.length ? (struct shape){0} : box;
}

static void read_cells(struct span text, struct shape box, struct record *record,
                       struct records *records)
{
    const uint64_t line = record->origin.line;
    const struct shape noted = find_box_note(text);
    if (noted.size && find_puzzle_word(text).length == shape_cells(noted)) {
        box = noted;
        text = find_puzzle_word(text);
    }
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, text);
    if (is_rounded_puzzle(text))
        record_reject(record, line, ROUNDED_PUZZLE);
    else if (has_words(text) && find_in_prose(text, &symbols) > 1)
        record_reject(record, line,
                      "the text holds several grids, and any of them could be the puzzle");
    else
        symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, record, records);
}

struct record *read_string(struct span text, uint64_t line, struct shape box,
                           struct records *records)
{
    char packed[CLASSIC_CELLS + 1];
    const struct span trimmed = span_trim(text, " \t\r\n");
    if (pack_rows(trimmed, packed))
        text = (struct span){packed, CLASSIC_CELLS};
    if (text.length == CLASSIC_CELLS && is_packed_puzzle(text.data)) {
        struct record *record = records_add(records, line, FORM_LINE);
        char *cells = (char *)records_keep(records, text).data;
        if (cells)
            take_packed_puzzle(record, cells);
        return record;
    }
    const struct notation *notation = notation_of(trimmed);
    text = notation ? trimmed : folded_copy(text, records);
    if (!notation && span_has(trimmed, "\n") && read_drawing(text, line, box, records))
        return last_of(records);
    struct record *record = records_add(records, line, FORM_LINE);
    if (notation)
        notation->parse(text, record, records);
    else /* with the marks by which people keep a spreadsheet from reading a number */
        read_cells(span_trim(text, "=\"' "), box, record, records);
    if (notation && notation->omits_boxes && box.size && box.size == record->puzzle.shape.size)
        record->puzzle.shape = box;
    return record;
}

/* ---- A list ---- */

/* False if anything in the list is more than a cell. */
static bool split_cells(const struct tree_node *list, struct line_split *split,
                        struct records *records)
{
    split_start(split, STYLE_APART);
    EACH_CHILD (cell, list) {
        if (is_container(cell) || cell->text.length > MAX_SIZE)
            return false;
        const struct span word =
            cell->text.length > 1 ? folded_copy(cell->text, records) : cell->text;
        if (word.length >= (cell->kind == NODE_STRING ? MIN_SIZE : 9) &&
            symbol_of_word(word) == SYMBOL_BAD)
            return false;
        symbols_add_word(&split->symbols, word);
    }
    return split->symbols.count > 0;
}

bool split_row(const struct tree_node *value, struct line_split *split, struct records *records)
{
    value = unwrapped(value);
    if (is_container(value))
        return value->kind == NODE_LIST && split_cells(value, split, records) &&
               split_is_row(split);
    const struct span text = value->text;
    if (text.length < (value->kind == NODE_WORD ? 9 : MIN_SIZE) ||
        text.length > (size_t)4 * LONGEST_ROW || find_line_end(text) ||
        find_puzzle_word(text).data || notation_of(text))
        return false;
    return split_line(folded_copy(text, records), split) == LINE_OF_CELLS &&
           split->symbols.count >= MIN_SIZE && split_is_row(split);
}

/* Adds a record for each grid that the rows make; none if the list holds anything else. */
static void read_rows(const struct tree_node *list, struct shape box, struct records *records)
{
    const size_t first = records->count;
    struct grids grids;
    grids_init(&grids, box);
    EACH_CHILD (row, list) {
        struct line_split split;
        if (split_row(row, &split, records)) {
            row_from_split(grids_add_row(&grids, row[row->size > 1].line, records), &split);
        } else if (row->kind == NODE_STRING && split_line(row->text, &split) == LINE_OF_BORDER) {
            grids_add_gap(&grids, GAP_BORDER, records);
        } else {
            drop_from(first, records);
            return;
        }
    }
    grids_end(&grids, records);
}

/* Each program has keys of its own to tell a clue from a player's entry, so these are not read. */
static bool has_object_for_each_cell(const struct tree_node *list)
{
    size_t cells = 0;
    for (const struct tree_node *node = list + 1; node < list + list->size; node++) {
        if (node->text.length > MAX_SIZE)
            return false;
        cells +=
            span_is(node->key, "value") || span_is(node->key, "val") || span_is(node->key, "digit");
    }
    return cells >= SMALLEST_PUZZLE;
}

/* Adds one record or none. An object may have a row under each of its keys. */
static void read_list(const struct tree_node *list, struct shape box, struct records *records)
{
    const size_t first = records->count;
    struct line_split split;
    if (list->kind == NODE_LIST && split_cells(list, &split, records)) {
        symbols_to_puzzle(&split.symbols, &(struct drawing){.box = box},
                          records_add(records, list[1].line, FORM_GRID), records);
        return;
    }
    read_rows(list, box, records);
    if (records->count == first && has_object_for_each_cell(list))
        record_reject(records_add(records, list->line, FORM_GRID), list->line,
                      "an object for each cell; write a list of numbers, with 0 for a blank");
    else if (records->count > first + 1)
        drop_from(first, records);
}

/* ---- Any value ---- */

/* Adds no record if it is a container that is no one puzzle, sound or damaged. */
static bool try_value(const struct tree_node *value, struct shape box, struct records *records)
{
    const size_t first = records->count;
    if (!is_container(value))
        read_string(value->text, value->line, box, records);
    else if (is_fpuzzles_object(value))
        read_fpuzzles_object(value, records_add(records, value->line, FORM_LINE), records);
    else
        read_list(value, box, records);
    return records->count > first;
}

struct record *read_value(const struct tree_node *value, struct shape box, struct records *records)
{
    value = unwrapped(value);
    const bool empty = is_empty(value) || node_is_null(value);
    if (empty || !try_value(value, box, records))
        record_reject(records_add(records, value->line, FORM_LINE), value->line,
                      empty
                          ? "the puzzle column is empty"
                          : "the value is not one puzzle, as a string or a list of cells or rows");
    return last_of(records);
}

/* A hash, a time stamp or a few scores are no slip. */
static bool was_meant_as_puzzle(const struct tree_node *value, struct records *records)
{
    enum { SHORTEST_SCRAP = 28, LONGEST_HASH = 64, NEARLY_ALL_CELLS = 72 };
    const struct span text = value->text;
    struct line_split split;
    if (!is_container(value))
        return readable_notation_of(text) || find_puzzle_word(text).length > LONGEST_HASH ||
               (text.length >= SHORTEST_SCRAP && text.length % 4 && holds_cells(text)) ||
               (text.length > LONGEST_HASH && holds_cells(text)) || is_rounded_puzzle(text);
    if (value->kind == NODE_OBJECT)
        return is_fpuzzles_object(value) || has_object_for_each_cell(value);
    if (split_cells(value, &split, records))
        return split.symbols.count >= NEARLY_ALL_CELLS && split.symbols.count < 100 &&
               !split.symbols.bad[0] && !memchr(split.symbols.items, 10, split.symbols.count);
    size_t cells = 0;
    EACH_CHILD (row, value)
        cells += split_row(row, &split, records) && split.symbols.count >= MIN_SIZE &&
                         !split.symbols.bad[0]
                     ? split.symbols.count
                     : 0;
    return cells >= SMALLEST_PUZZLE || has_object_for_each_cell(value);
}

struct probe probe_value(const struct tree_node *value, struct records *records)
{
    value = unwrapped(value);
    const bool too_short = !is_container(value) && value->text.length < SMALLEST_PUZZLE &&
                           !is_rounded_puzzle(value->text);
    if (too_short || !try_value(value, (struct shape){0}, records) || records->failed)
        return (struct probe){0};
    const struct puzzle puzzle = last_of(records)->puzzle;
    records_drop_last(records);
    if (!puzzle.cells)
        return (struct probe){.holding = was_meant_as_puzzle(value, records) ? HOLDS_DAMAGED_PUZZLE
                                                                             : HOLDS_NOTHING};
    const bool full = puzzle_is_classic(&puzzle) && is_full(puzzle.shape, puzzle.cells);
    return (struct probe){full ? HOLDS_FULL_GRID : HOLDS_PUZZLE, puzzle};
}

bool keeps_clues(const struct puzzle *later, const struct puzzle *puzzle)
{
    if (!later->cells || !puzzle->cells || later->shape.size != puzzle->shape.size)
        return false;
    size_t clues = 0, changed = 0;
    for (size_t cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        clues += puzzle->cells[cell] != 0;
        changed += puzzle->cells[cell] && puzzle->cells[cell] != later->cells[cell];
    }
    return 4 * changed <= clues && (clues || is_full(later->shape, later->cells));
}
