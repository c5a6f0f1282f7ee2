#include "read/syntax/sheet_head.h"

#include "read/sheet/square.h"
#include "read/syntax/csv.h"
#include "read/words.h"

/* A comma may be a decimal one, so the others come first. */
char delimiter_of_row(struct span line)
{
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++)
        if (span_count(line, *delimiter) + 1 >= MIN_SIZE)
            return *delimiter;
    return 0;
}

/* "#,5,3" is a row with # for a blank, and "#1,5,3" one with a label. */
bool is_remark(struct span line)
{
    return span_starts(line, "# ") || span_starts(line, "//");
}

enum row_kind {
    ROW_OF_NOTES,
    ROW_PADDED,    /* it has no cells, and ends in empty fields, as a spreadsheet saves a margin */
    ROW_WHOLE,     /* it could be all the cells of a puzzle */
    ROW_PLAIN,     /* every cell is written, and nothing else: `text` reads such rows too */
    ROW_TO_PLACE,  /* it has empty cells or labels, or notes beside its cells */
    ROW_OF_GRID,   /* it has empty cells, several marks and no word, so it is no title either */
    ROW_NO_SHEETS, /* a whole puzzle, or part of a drawing or a literal */
};

/* There may be an id or a rating as well, or the solution of a 9x9. */
static bool fits_one_puzzle(int width, int highest)
{
    for (int size = 6; size <= MAX_SIZE; size++) {
        const int extra = size == 9 && width >= 2 * 81 ? width - 2 * 81 : width - size * size;
        if (is_usual_size(size) && extra >= 0 && extra <= (size == 9 ? 3 : 0))
            return highest <= size || extra;
    }
    return false;
}

/* As "[5" or "row(5", but not the note "hard (2 stars)". */
static bool is_bracket_of_list(struct span field)
{
    return span_count(field, '(') + span_count(field, '[') + span_count(field, '{') >
           span_count(field, ')') + span_count(field, ']') + span_count(field, '}');
}

static enum row_kind kind_of_row(struct span line)
{
    const char delimiter = delimiter_of_row(line);
    if (is_remark(line))
        return ROW_OF_NOTES;
    if (!delimiter)
        return !is_comment(line) && holds_cells(line) ? ROW_NO_SHEETS : ROW_OF_NOTES;
    int width = 0, extent = 0, marks = 0, words = 0, empty = 0, highest = 0;
    bool in_brackets = false, counts_from_0 = true; /* as the header that pandas writes */
    for (struct span rest = line; rest.data; width++) {
        const struct span field = span_trim(csv_cut(&rest, delimiter), "\"");
        const symbol s = symbol_of_cell(field);
        if (s == SYMBOL_BAD && !is_letter(field.data[0]) && holds_cells(field))
            return ROW_NO_SHEETS;
        in_brackets |= s == SYMBOL_BAD && is_bracket_of_list(field);
        extent = s == SYMBOL_EMPTY ? extent : width + 1;
        /* Some end each row with a delimiter. In `text`, a # may start a comment. */
        empty += (s == SYMBOL_EMPTY && rest.data) || span_is(field, "#");
        highest = s < SYMBOL_LETTER ? MAX(highest, s) : highest;
        counts_from_0 &= s == width;
        words += s == SYMBOL_BAD;
        marks += s != SYMBOL_BAD && s != SYMBOL_EMPTY;
    }
    if (!marks)
        return width - extent >= MIN_SIZE - 1 ? ROW_PADDED : ROW_OF_NOTES;
    if (in_brackets)
        return ROW_NO_SHEETS;
    if (extent > MAX_SIZE + 2 && fits_one_puzzle(width, highest))
        return ROW_WHOLE;
    if (empty && marks > 1 && !words)
        return ROW_OF_GRID;
    return empty || counts_from_0 || (words && marks != 8 && is_usual_size(marks)) ? ROW_TO_PLACE
                                                                                   : ROW_PLAIN;
}

bool is_row_of_grid(struct span line)
{
    return kind_of_row(line) == ROW_OF_GRID;
}

enum verdict looks_like_sheet(const struct head *head)
{
    enum { MOST_LINES = 200, MOST_PLAIN_ROWS = 30 };
    struct cursor cursor = {head->text, .final = head->whole};
    int plain = 0, to_place = 0, padded = 0, whole = 0;
    for (int i = 0; i < MOST_LINES && plain < MOST_PLAIN_ROWS && whole < MIN_SIZE; i++) {
        struct span line;
        if (!cursor_line(&cursor, &line))
            return VERDICT_NEEDS_MORE;
        const enum row_kind kind = kind_of_row(line);
        plain += kind == ROW_PLAIN;
        to_place += kind == ROW_TO_PLACE || kind == ROW_OF_GRID;
        padded += kind == ROW_PADDED;
        whole += kind == ROW_WHOLE;
        if (kind == ROW_NO_SHEETS || !cursor.rest.length || (!line.length && plain >= 9))
            break;
        if (to_place > 1 || ((to_place || padded) && plain + (padded ? whole : 0) >= MIN_SIZE - 1))
            return VERDICT_YES;
        cursor_pass_line(&cursor, span_end(line));
        if (cursor.after_cr && !head->whole)
            return VERDICT_NEEDS_MORE;
    }
    return VERDICT_NO;
}
