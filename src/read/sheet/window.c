#include "read/sheet/window.h"

#include "base/escape.h"
#include "read/chars.h"
#include "read/fold.h"

struct sheet_row *window_next_row(struct window *window, uint64_t number, uint64_t line)
{
    struct sheet_row *row = &window->rows[slot_of(window, window->end)];
    row->marks.words[1] = row->taken.words[1] = 0;
    if (row->count > 64 || row->taken_far)
        row->marks = row->taken = (struct column_set){0};
    row->number = number;
    row->line = line;
    row->width = row->count = row->word_count = 0;
    row->overflows = row->taken_far = false;
    return row;
}

symbol symbol_of_cell(struct span text)
{
    char copy[32];
    text = span_trim(text, " \t\r\n'");
    if (text.length > sizeof copy)
        return SYMBOL_BAD;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = (char)(text.data[i] == ',' ? '.' : text.data[i]); /* as in 5,00 */
    text = span_trim(fold_to_ascii(copy, text.length), " ");
    const symbol s = span_is(text, "#") ? SYMBOL_DOT : symbol_of_word(text);
    return s > MAX_SIZE && s < SYMBOL_LETTER ? SYMBOL_BAD : s;
}

static void add_word(struct sheet_row *row, int column, struct span text)
{
    row->cells[column] = SYMBOL_BAD;
    if (row->word_count == MOST_WORDS)
        return;
    struct sheet_word *word = &row->words[row->word_count++];
    *word = (struct sheet_word){(uint16_t)column, .names_number = !is_digit(span_end(text)[-1])};
    for (size_t length = 0; text.length && length < LONGEST_WORD; length++) {
        const uint32_t code = utf8_next(&text);
        word->text[length] = (char)(code >= ' ' && code < 0x7f ? code : '?');
    }
}

void row_add_text(struct sheet_row *row, struct span text)
{
    symbol s = text.length == 1 ? symbol_of_char(text.data[0]) : SYMBOL_BAD;
    if (s == SYMBOL_BAD)
        s = text.length ? symbol_of_cell(text) : SYMBOL_EMPTY;
    if (s != SYMBOL_BAD)
        row_add_symbol(row, s);
    else if (row->count < SHEET_COLUMNS)
        add_word(row, row->count++, text);
}

/* It has no branch for an empty field, since the processor could not foresee those. */
bool row_set_marks(struct sheet_row *row, struct span line, char delimiter)
{
    if (line.length >= 64)
        return false;
    uint64_t marks = 0;
    unsigned column = 0, others = 0;
    symbol pending = SYMBOL_EMPTY;
    for (size_t i = 0; i < line.length; i++) {
        const unsigned parts = line.data[i] == delimiter;
        const symbol s = symbol_of_char(line.data[i]);
        const uint64_t bit = (uint64_t)!parts << column;
        others |= ((marks & bit) != 0) | (!parts & (s == SYMBOL_BAD || s == SYMBOL_EMPTY));
        marks |= bit;
        row->cells[column] = pending;
        pending = (symbol)(s ^ ((s ^ SYMBOL_EMPTY) & -parts));
        column += parts;
    }
    if (others || column + 1 < MIN_SIZE)
        return false;
    row->cells[column] = pending;
    row->marks.words[1] = marks;
    row->count = (int)column + 1;
    return true;
}

/* In "Puzzle,1,,,,,,," the number is part of the title. */
void row_finish(struct sheet_row *row)
{
    for (int i = 0; i < row->word_count; i++) {
        const int next = row->words[i].column + 1;
        if (row->words[i].names_number && (columns_from(&row->marks, next) & 0x1ff) == 1) {
            row->marks.words[1 + next / 64] &= ~(1ULL << next % 64);
            row->cells[next] = SYMBOL_BAD;
        }
    }
}

/* A title's number goes by the word before it. */
const char *row_word(const struct sheet_row *row, int column)
{
    for (int i = row->word_count - 1; i >= 0; i--)
        if (row->words[i].column == column || row->words[i].column == column - 1)
            return row->words[i].text;
    return "...";
}

int first_mark(const struct sheet_row *row)
{
    for (int left = 0; left < row->count; left += 64)
        if (row->marks.words[1 + left / 64])
            return left + __builtin_ctzll(row->marks.words[1 + left / 64]);
    return -1;
}

static uint64_t low_bits(int count)
{
    return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

bool area_has_marks(const struct window *window, struct area area)
{
    for (int64_t row = MAX(area.top, window->first); row < MIN(area.bottom, window->end); row++)
        for (int left = area.left; left < MIN(area.right, SHEET_COLUMNS); left += 64)
            if (marks_from(window, row, left) & low_bits(area.right - left))
                return true;
    return false;
}

void copy_area(const struct window *window, struct area area, symbol *cells)
{
    const int width = area.right - area.left;
    memset(cells, SYMBOL_EMPTY, (size_t)(width * (area.bottom - area.top)));
    for (int64_t i = area.top; i < MIN(area.bottom, window->end); i++, cells += width) {
        const struct sheet_row *row = window_row(window, i);
        if (row->count > area.left)
            memcpy(cells, row->cells + area.left, (size_t)MIN(width, row->count - area.left));
    }
}

void take_area(struct window *window, struct area area)
{
    for (int left = area.left, count; left < area.right; left += count) {
        count = MIN(area.right - left, 64 - left % 64);
        const uint64_t bits = low_bits(count) << left % 64;
        for (int64_t i = area.top; i < MIN(area.bottom, window->end); i++) {
            struct sheet_row *row = &window->rows[slot_of(window, i)];
            row->marks.words[1 + left / 64] &= ~bits;
            row->taken.words[1 + left / 64] |= bits;
            row->taken_far |= left >= 64;
        }
    }
}
