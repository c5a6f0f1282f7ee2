#include "read/drawn/labels.h"

#include "read/chars.h"

static bool starts_count(symbol s)
{
    return s <= 1 || s == SYMBOL_LETTER;
}

static bool counts_across(const struct held_row *row, size_t first, size_t end)
{
    for (size_t i = first + 1; i < end; i++)
        if (!label_follows(row->cells[i], row->cells[i - 1]))
            return false;
    return end - first >= MIN_SIZE && starts_count(row->cells[first]);
}

/* For how many rows of that width the column counts up, from `top` on. */
static size_t count_down(const struct view *view, size_t top, size_t column, size_t width)
{
    size_t row = top;
    while (row < view->count && view->row[row]->count == width &&
           (row == top
                ? starts_count(view->row[row]->cells[column])
                : label_follows(view->row[row]->cells[column], view->row[row - 1]->cells[column])))
        row++;
    return row - top;
}

static void crop(const struct view *view, size_t top, size_t left, size_t size)
{
    for (size_t row = top; row < top + size; row++)
        row_crop(view->row[row], left, size);
}

/* A grid's own first row may well be 1 to 9, so there must be just one row too many. */
static bool has_spare_row(const struct view *view, size_t size)
{
    if (view->count <= size)
        return false;
    for (size_t row = 1; row <= size; row++)
        if (view->row[row]->count != view->row[0]->count)
            return false;
    return view->size == size && view_record_rows(view) == size + 1;
}

static bool drop_header(const struct view *view, size_t first, size_t end)
{
    const struct held_row *header = view->row[0], *next = view->row[1];
    const size_t size = end - first;
    const size_t left = next->count == header->count ? first : next->count == size + 1;
    const bool labelled_rows = left && count_down(view, 1, left - 1, next->count) >= size;
    const bool stands_out = header->style == STYLE_FIELDS ||
                            gap_before(view, 1) > gap_before(view, 2) ||
                            (header->top >= SYMBOL_LETTER && next->top < SYMBOL_LETTER);
    if (!labelled_rows && !(stands_out && has_spare_row(view, size)))
        return false;
    crop(view, 1, left, size);
    return true;
}

/* pandas numbers the rows of stacked 9x9s straight through, so past the 10 that a 10x10 may have.
 */
static bool has_running_index(const struct view *view)
{
    size_t rows = 0;
    while (rows < view->count && view->row[rows]->count == 10 &&
           view->row[rows]->cells[0] == view->row[0]->cells[0] + rows)
        rows++;
    return rows >= 9 && view->row[0]->cells[0] < SYMBOL_LETTER &&
           (rows > 10 || view->row[rows - 1]->cells[0] > 10);
}

size_t drop_labels(const struct view *view)
{
    if (view->count < MIN_SIZE)
        return SIZE_MAX;
    const struct held_row *top = view->row[0];
    size_t first, end;
    row_filled_part(top, &first, &end);
    if (counts_across(top, first, end) && drop_header(view, first, end))
        return 1;
    /* A Markdown table must have a header, if only an empty one. */
    if (end == 0 && top->style == STYLE_FIELDS && view->gap[1] == GAP_BORDER &&
        top->count == view->size && view_record_rows(view) == view->size + 1)
        return 1;
    const size_t size = top->count - 1U;
    if (has_running_index(view) ||
        ((size == 9 || (size >= MIN_SIZE && !shape_of_size(top->count).size)) &&
         count_down(view, 0, 0, top->count) == size && view_record_rows(view) != size + 1)) {
        crop(view, 0, 1, size);
        return 0;
    }
    return SIZE_MAX;
}

struct span after_row_label(struct span line)
{
    enum { LONGEST_NAME = 8 };
    line = skip_chars(line, CHAR_SPACE);
    const struct span after_name = skip_chars(line, CHAR_LETTER),
                      name = span_between(line.data, after_name.data),
                      number = skip_chars(after_name, CHAR_SPACE),
                      rest = skip_chars(number, CHAR_DIGIT);
    const size_t digits = number.length - rest.length;
    if (name.length > LONGEST_NAME || digits > 2 || (!digits && name.length != 1) || !rest.length)
        return (struct span){0};
    const bool says_row = digits && (span_is(name, "r") || span_is(name, "row"));
    const bool list_item = !name.length && span_starts(rest, ". ") && rest.length == 2 + 9 &&
                           !memchr(rest.data + 2, ' ', 9);
    if (is_one_of(rest.data[0], ":)=") || list_item ||
        (says_row && is_one_of(rest.data[0], " \t,;")))
        return span_after(rest, 1);
    return (struct span){0};
}
