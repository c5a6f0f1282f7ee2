#include "read/sheet/survey.h"

/* Enough to see the next grids' spacing, and few enough to leave the rows above in the window. */
enum { LOOK_AHEAD = WINDOW_ROWS / 2 };

static void add_finding(struct survey *survey, struct area area, enum finding_kind kind)
{
    take_area(&survey->placer.window, area);
    if (kind != FOUND_GRID)
        placer_note_error(&survey->placer, area);
    size_t at = survey->waiting++;
    for (; at > 0; at--) {
        const struct area before = survey->findings[at - 1].area;
        if (before.top < area.top || (before.top == area.top && before.left < area.left))
            break;
        survey->findings[at] = survey->findings[at - 1];
    }
    survey->findings[at] = (struct sheet_finding){area, kind};
    survey->found_any = true;
}

static void add_grid(struct survey *survey, const struct square *square)
{
    placer_note(&survey->placer, square);
    const bool whole = square->size == 9 && is_whole_block(&survey->placer.window, square);
    survey->whole_9x9s = whole ? survey->whole_9x9s + 1 : 0;
    add_finding(survey, square_area(square), FOUND_GRID);
}

/* Labels over the columns may have a corner such as # before them. Its size is 0 if there are none.
 */
static struct area labels_at(const struct window *window, int64_t row, int column)
{
    const int across = count_labels(window, row, column, false),
              down = count_labels(window, row, column, true),
              after = count_labels(window, row, column + 1, false);
    if (across || (after && blank_of(window_cell(window, row, column))))
        return (struct area){row, row + 1, column, column + (across ? across : after + 1)};
    return (struct area){row, row + down, column, column + (down > 0)};
}

enum run { RUN_OF_CLUES, RUN_OF_LABELS, RUN_IN_DOUBT };

/* A grid's own first row may well be 1 to 9. Labels seldom fit the clues beside them, though those
 * of a small grid may. */
static enum run judge_run(struct placer *placer, const struct square *square, struct area run)
{
    const struct window *window = &placer->window;
    const int length = MAX(run.right - run.left, (int)(run.bottom - run.top));
    const bool under_labels = run.top > window->first &&
                              count_labels(window, run.top - 1, run.right, false) == length,
               over_labels =
                   run.left > 0 && count_labels(window, run.bottom, run.left - 1, true) == length;
    if ((under_labels || over_labels) &&
        (length >= square->size || square_clashes(window, square, placer->box)))
        return RUN_OF_LABELS;
    if (length < square->size - 1 || (length == square->size && is_whole_block(window, square)))
        return RUN_OF_CLUES;
    const enum solutions solutions = square_solutions(window, square, placer->box);
    placer->failed |= solutions == SOLUTIONS_NO_MEMORY;
    if (solutions == SOLUTIONS_NONE)
        return RUN_OF_LABELS;
    const bool has_room = run.bottom - run.top > 1
                              ? square->left + square->size < window->width
                              : !window->has_edges || square->top + square->size < window->end;
    return is_small(square) && length >= square->size && has_room &&
                   square->marks < square->size * square->size
               ? RUN_IN_DOUBT
               : RUN_OF_CLUES;
}

/* A number by itself is a note, such as a puzzle's number. Three near one another are not, nor are
 * two where there is just room for a 4x4. */
static bool take_stray(struct survey *survey, int64_t row, int column)
{
    struct window *window = &survey->placer.window;
    if (area_has_marks(window, (struct area){row, row + 1, column + 1, column + 2}) ||
        area_has_marks(window, (struct area){row + 1, row + 2, column - 1, column + 2}) ||
        (window->width == MIN_SIZE && survey->stray_rows[0] &&
         row + 1 - survey->stray_rows[0] < MIN_SIZE) ||
        (survey->stray_rows[1] && row + 1 - survey->stray_rows[1] < 9 &&
         abs(column - survey->stray_columns[0]) < 9 && abs(column - survey->stray_columns[1]) < 9))
        return false;
    survey->stray_rows[1] = survey->stray_rows[0];
    survey->stray_columns[1] = survey->stray_columns[0];
    survey->stray_rows[0] = row + 1;
    survey->stray_columns[0] = column;
    take_area(window, (struct area){row, row + 1, column, column + 1});
    return true;
}

/* The marks that belong together, so that they make one error: those that touch, and those that
 * lie near enough to be of one grid of that size. */
static struct area cluster_about(const struct window *window, struct area area, int size)
{
    enum { FURTHEST = 3 };
    const int64_t row = area.top;
    for (bool grown = true; grown;) {
        const int across = MAX(MIN(size - (area.right - area.left), FURTHEST), 1),
                  down = MAX(MIN(size - (int)(area.bottom - area.top), FURTHEST), 1);
        const int64_t bottom = area.bottom + down;
        const int left = area.left - across, right = area.right + across;
        const bool west = area_has_marks(window, (struct area){row, bottom, left, area.left}),
                   east = area_has_marks(window, (struct area){row, bottom, area.right, right}),
                   south = area_has_marks(window, (struct area){area.bottom, bottom, left, right});
        area.left -= west;
        area.right += east && !west;
        area.bottom += south;
        grown = west || east || south;
    }
    return area;
}

/* What touches it goes with it, or a piece of this grid could pass for part of the next. */
static void add_doubt(struct survey *survey, const struct square *square)
{
    placer_note(&survey->placer, square);
    const struct window *window = &survey->placer.window;
    struct area area = square_area(square);
    area.bottom -=
        !area_has_marks(window, (struct area){area.bottom - 1, area.bottom, area.left, area.right});
    add_finding(survey, cluster_about(window, area, square->size), FOUND_DOUBT);
}

static bool has_written_blanks(const struct window *window)
{
    for (int64_t row = window->first; row < window->end; row++)
        for (int column = 0; column < window->width; column++)
            if (blank_of(window_cell(window, row, column)) & ~BLANK_EMPTY)
                return true;
    return false;
}

/* A block of nine rows of nine fields is a grid, however few its clues. A small one that has its
 * blanks written out is more likely a smaller grid with a flaw, and a margin. */
static bool take_whole_block(struct survey *survey)
{
    const struct window *window = &survey->placer.window;
    const struct square block = {window->first, .size = window->width};
    if (survey->found_any || block.size > 9 || !is_usual_size(block.size) ||
        !is_whole_block(window, &block) || (is_small(&block) && has_written_blanks(window)))
        return false;
    add_grid(survey, &block);
    return true;
}

static void explain_mark(struct survey *survey, int64_t row, int column)
{
    struct placer *placer = &survey->placer;
    struct square square;
    const enum placing placing = place_grid(placer, row, column, &square);
    const struct area labels = labels_at(&placer->window, row, column);
    const enum run run = labels.right == labels.left ? RUN_OF_CLUES
                         : placing == PLACING_NONE   ? RUN_OF_LABELS
                                                     : judge_run(placer, &square, labels);
    if (run == RUN_OF_LABELS) {
        take_area(&placer->window, labels);
        survey->found_any = true;
    } else if (placing == PLACING_SURE && run == RUN_OF_CLUES) {
        add_grid(survey, &square);
    } else if (placing <= PLACING_UNLIKELY &&
               (take_stray(survey, row, column) || take_whole_block(survey))) {
        return;
    } else if (placing != PLACING_NONE) {
        add_doubt(survey, &square);
    } else {
        const struct area mark = {row, row + 1, column, column + 1};
        add_finding(survey, cluster_about(&placer->window, mark, 9), FOUND_MARKS);
    }
}

/* Makes the records of the findings that start above that row. */
static void report(struct survey *survey, int64_t row, const struct part *part, struct records *out)
{
    size_t count = 0;
    for (; count < survey->waiting && survey->findings[count].area.top < row; count++)
        finding_to_record(&survey->placer.window, &survey->findings[count], survey->placer.box,
                          part, out);
    survey->waiting -= count;
    if (count)
        memmove(survey->findings, survey->findings + count,
                survey->waiting * sizeof *survey->findings);
    out->failed |= survey->placer.failed;
}

static void survey_row(struct survey *survey, const struct part *part, struct records *out)
{
    const int64_t row = survey->next_row++;
    const struct sheet_row *held = window_row(&survey->placer.window, row);
    for (int column; (column = first_mark(held)) >= 0;)
        explain_mark(survey, row, column);
    report(survey, row, part, out);
}

void survey_add_row(struct survey *survey, struct sheet_row *row, int width,
                    const struct part *part, struct records *out)
{
    struct window *window = &survey->placer.window;
    window->end++;
    window->width = MAX(window->width, MIN(width, SHEET_COLUMNS));
    row_finish(row);
    if (row->overflows && !survey->overflowed)
        record_reject(records_add(out, row->line, FORM_GRID), row->line,
                      "the sheet has values past its first 1,024 columns");
    survey->overflowed |= row->overflows;
    if (window->end - survey->next_row > LOOK_AHEAD)
        survey_row(survey, part, out);
}

static bool has_words(const struct window *window)
{
    for (int64_t row = MAX(window->first, window->end - MAX_SIZE); row < window->end; row++)
        if (window_row(window, row)->word_count)
            return true;
    return false;
}

/* The quick case, which is how grids come in bulk. A 9 shows that no smaller grid is meant, and so
 * does a run of such blocks, unless the clues clash. */
static bool is_plain_9x9(const struct survey *survey)
{
    enum { RUN = 4 };
    const struct window *window = &survey->placer.window;
    const struct square block = {window->first, .size = 9};
    if (!is_whole_block(window, &block) || has_words(window))
        return false;
    for (int64_t i = window->first; i < window->end; i++)
        if (memchr(window_row(window, i)->cells, 9, (size_t)window_row(window, i)->count))
            return true;
    return survey->whole_9x9s >= RUN && !square_clashes(window, &block, survey->placer.box);
}

void survey_end_block(struct survey *survey, const struct part *part, struct records *out)
{
    struct window *window = &survey->placer.window;
    window->ended = true;
    if (is_plain_9x9(survey) && take_whole_block(survey))
        survey->next_row = window->end;
    while (survey->next_row < window->end)
        survey_row(survey, part, out);
    if (!survey->found_any && !has_words(window))
        (void)take_whole_block(survey);
    report(survey, window->end, part, out);
    window->first = window->end;
    window->width = 0;
    window->ended = survey->found_any = false;
}
