#include "read/syntax/cell_text.h"

#include "read/fold.h"
#include "read/input/documents.h"
#include "read/notation/notation.h"
#include "read/notation/value.h"
#include "read/sheet/square.h"
#include "read/syntax/lines.h"
#include "read/words.h"

const struct part *part_of_cell(struct cell_row row, size_t column, struct scanner *scanner)
{
    struct part part = scanner->documents->part;
    part.row = (uint32_t)row.number;
    part.column = (uint32_t)column + 1;
    return records_keep_part(&scanner->out->finished, &part);
}

static bool holds_whole_puzzle(struct span text, struct records *memory)
{
    if (text.length < SMALLEST_PUZZLE)
        return is_rounded_puzzle(text);
    if (find_puzzle_word(text).data || readable_notation_of(text))
        return true;
    const struct tree_node value = {.text = text, .size = 1, .kind = NODE_STRING};
    /* A note may list the digits 1 to 9. What is too long for a note must be a puzzle. */
    enum { LONGEST_NOTE = 2048 };
    return holds_cells(text) && (text.length > LONGEST_NOTE || find_line_end(text) ||
                                 probe_value(&value, memory).puzzle.cells);
}

size_t next_whole_puzzle(struct cell_row row, size_t from, struct scanner *scanner)
{
    while (from < row.count && !holds_whole_puzzle(row.cells[from], &scanner->out->finished))
        from++;
    return from;
}

static bool has_no_blank(struct span text)
{
    return !span_trim(text, "123456789").length;
}

/* The context is the cell's part. */
static void parse_cells(struct parser *parser, const struct passage *passage)
{
    struct records *out = parser->entries.out;
    size_t made = out->count;
    if (find_line_end(passage->text) || !find_puzzle_word(passage->text).data)
        read_string(passage->text, passage->line, parser->entries.options->box, out);
    else
        parse_line(parser, &(struct passage){parse_line, passage->text, .line = passage->line});
    for (; made < out->count; made++)
        record_place(&out->items[made], passage->context);
}

/* Cells from `first` to before `end` are read as a line of CSV: an id, a puzzle and an answer. */
static void take_cells(struct cell_row row, size_t first, size_t puzzle, size_t end,
                       struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    struct text line = {0};
    for (size_t i = first; i < end; i++) {
        text_add(&line, line.length ? "," : "");
        text_add_span(&line, row.cells[i]);
    }
    reading_add(scanner->out,
                (struct passage){parse_cells, records_keep(out, text_span(&line)), row.number,
                                 .context = part_of_cell(row, puzzle, scanner)});
    out->failed |= line.failed;
    text_free(&line);
}

void take_whole_puzzles(struct cell_row row, size_t id, size_t at, struct scanner *scanner)
{
    while (at < row.count) {
        const struct span text = row.cells[at];
        const bool is_word = !find_line_end(text) && find_puzzle_word(text).data;
        const bool has_answer = is_word && at + 1 < row.count &&
                                row.cells[at + 1].length == text.length &&
                                (has_no_blank(row.cells[at + 1]) || has_no_blank(text));
        const size_t end = at + 1 + has_answer;
        take_cells(row, is_word ? id : at, at, end, scanner);
        id = at = next_whole_puzzle(row, end, scanner);
    }
}

enum line_kind split_pasted_line(struct span text, struct line_split *split)
{
    char copy[256];
    if (text.length <= MIN_SIZE || text.length > sizeof copy)
        return LINE_OF_TEXT;
    text = fold_to_ascii(memcpy(copy, text.data, text.length), text.length);
    const enum line_kind kind = split_line(text, split);
    if (kind != LINE_OF_CELLS)
        return kind;
    /* Only a 9x9's cells may be packed; other such runs are more often dates, numbers or words. */
    const bool fits = split->style == STYLE_PACKED
                          ? split->symbols.count == 9 && !span_has(text, "-") &&
                                !span_trim(text, "0123456789._*?xX |").length
                          : is_usual_size((int)split->symbols.count);
    return fits && !split->symbols.bad[0] ? LINE_OF_CELLS : LINE_OF_TEXT;
}
