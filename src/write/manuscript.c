#include "write/manuscript.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/escape.h"
#include "draw/legend.h"
#include "write/plain.h"
#include "write/put.h"
#include "write/sections.h"
#include "write/walk_through.h"

#define DOT " \u00b7 "
enum { LONGEST_ID = 60 }; /* characters */
enum { MOST_STEPS_TOGETHER = 30 };

/* Ends the draft, and returns a copy that lasts. */
static const char *keep(struct manuscript *manuscript)
{
    const struct span text = text_span(&manuscript->draft);
    char *copy = text.length ? arena_take(&manuscript->strings, text.length + 1) : NULL;
    manuscript->draft.failed |= text.length && !copy;
    manuscript->draft.length = 0;
    if (!copy)
        return "";
    *(char *)mempcpy(copy, text.data, text.length) = '\0';
    return copy;
}

static void start_line(struct text *out)
{
    text_add(out, out->length ? "\n" : "");
}

/* cairo would refuse the whole book for one of Unicode's noncharacters. */
static void write_printable(struct span rest, struct text *out)
{
    while (rest.length) {
        const char *start = rest.data;
        const uint32_t code = utf8_next(&rest);
        if ((code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef))
            text_add(out, "\ufffd");
        else
            escape_plain(out, span_between(start, rest.data));
    }
}

static void write_printable_lines(const char *text, struct text *out)
{
    for (struct span rest = span_of(text ? text : ""); rest.length;) {
        start_line(out);
        write_printable(span_cut(&rest, '\n'), out);
    }
}

static void write_id(struct span id, struct text *out)
{
    struct span rest = id;
    for (unsigned i = 0; i < LONGEST_ID && rest.length; i++)
        utf8_next(&rest);
    write_printable(span_between(id.data, rest.data), out);
    text_add(out, rest.length ? "\u2026" : "");
}

static void write_part(const struct part *part, struct text *out)
{
    struct text words = {0};
    part_describe(part, &words);
    write_id(text_span(&words), out);
    out->failed |= words.failed;
    text_free(&words);
}

/* In a book, an id says all that a reader needs. Without one, a puzzle is known by where it lay. */
static void write_name(const struct origin *origin, bool book, struct text *out)
{
    if (book && origin->id.length) {
        write_id(origin->id, out);
        return;
    }
    text_format(out, "%" PRIu64, origin->index);
    if (book && origin->part) {
        text_add(out, DOT);
        write_part(origin->part, out);
    }
}

static void write_status(const struct report *report, const struct result *result, struct text *out)
{
    text_add(out, status_names[result->status].text);
    if (report->counted && result->status == STATUS_MULTIPLE)
        text_format(out, " (%" PRIu64 "%s)", result->solutions, result->complete ? "" : "+");
}

static void write_report_notes(const struct report *report, const struct record *record,
                               struct text *out)
{
    if (record->origin.id.length) {
        write_id(record->origin.id, out);
        text_add(out, DOT);
    }
    if (record->origin.part) {
        write_part(record->origin.part, out);
        text_add(out, DOT);
    }
    write_status(report, &record->result, out);
    if (record->result.rating) {
        text_add(out, DOT);
        rating_describe(*record->result.rating, out);
    }
    if (record->puzzle.cells)
        text_format(out, DOT "%.6f\u00a0s", seconds_of(record->result.time));
}

/* A book says nothing of a sound puzzle, but a faulty one must not pass for sound. */
static bool is_sound(const struct record *record)
{
    const enum status status = record->result.status;
    return status == STATUS_UNIQUE || status == STATUS_SOLVED || status == STATUS_VALID;
}

/* What was not applied is no concern of a reader's, if the puzzle is unique as it is printed. */
static bool is_for_the_publisher(const struct record *record)
{
    return record->origin.omitted && record->result.status == STATUS_UNIQUE;
}

static struct figure figure_of(struct manuscript *manuscript, const struct report *report,
                               const struct record *record, bool with_legend)
{
    const bool book = has_book_captions(report->options);
    struct text *draft = &manuscript->draft;
    struct figure figure = {
        .grid = {&record->puzzle, .shows_clashes = record->result.status == STATUS_INVALID},
        .level = book && record->result.rating ? level_names[level_of(*record->result.rating)] : "",
    };
    write_name(&record->origin, book, draft);
    figure.name = keep(manuscript);

    if (!book) {
        write_report_notes(report, record, draft);
    } else if (!is_sound(record)) {
        text_add(draft, "Status: ");
        write_status(report, &record->result, draft);
        manuscript->has_ambiguous |=
            record->result.status == STATUS_MULTIPLE && !report->schema->marks;
    }
    if (book && is_for_the_publisher(record))
        manuscript->has_unapplied = true;
    else
        write_printable_lines(record->result.message, draft);
    if (with_legend && record->puzzle.cells && !puzzle_is_classic(&record->puzzle)) {
        start_line(draft);
        write_legend(&record->puzzle, draft);
    }
    figure.notes = keep(manuscript);
    return figure;
}

/* False if memory has run out. */
static bool choose_headings(struct manuscript *manuscript, const struct records *records)
{
    const char **headings = manuscript->headings;
    struct section_name *names = calloc(records->count + 1, sizeof *names);
    const bool chosen = names && choose_sections(records, names);
    for (size_t i = 0; chosen && i < records->count; i++) {
        if (i && is_same_section(names[i], names[i - 1])) {
            headings[i] = headings[i - 1];
        } else {
            write_section_name(records, names[i], &manuscript->draft);
            headings[i] = keep(manuscript);
        }
    }
    free(names);
    return chosen;
}

/* A task's diagrams take the place of the puzzle's figure, and share out the lines of its notes. */
static void add_walk_through(struct manuscript *manuscript, const struct report *report,
                             const struct record *record, const char *heading, size_t together)
{
    struct record told = *record;
    struct walk_through walk = walk_through_of(record);
    for (struct stretch stretch; walk_on(&walk, together, &manuscript->strings, &stretch);) {
        text_add_span(&manuscript->draft, stretch.words);
        told.result.message = (char *)keep(manuscript);
        struct figure figure = figure_of(manuscript, report, &told, stretch.first == 0);
        if (stretch.first) {
            write_printable_lines(told.result.message, &manuscript->draft);
            figure.notes = keep(manuscript);
        }
        if (walk.diagrams.count > 1) {
            text_format(&manuscript->draft,
                        stretch.count > 1 ? "%s" DOT "steps %zu to %zu" : "%s" DOT "step %zu",
                        figure.name, stretch.first + 1, stretch.first + stretch.count);
            figure.name = keep(manuscript);
        }
        figure.grid.puzzle = &record->puzzle;
        figure.grid.diagram = stretch.cells;
        figure.heading = heading;
        manuscript->draft.failed |= !stretch.cells;
        manuscript->figures[manuscript->book.count++] = figure;
    }
}

static bool has_answer(const struct report *report, const struct record *record)
{
    return report->options->print.answers != ANSWERS_NONE && shows_solution(report, record);
}

/* Whoever sends a picture has the puzzle before them, and wants it back filled in. */
static bool is_solved_in_place(const struct book *book, const struct record *record)
{
    return book->dense && was_seen_in_picture(record);
}

static void add_puzzle(struct manuscript *manuscript, const struct report *report,
                       const struct record *record, const char *heading)
{
    struct figure *figure = &manuscript->figures[manuscript->book.count++];
    *figure = figure_of(manuscript, report, record, true);
    figure->heading = heading;
    if (has_answer(report, record) && is_solved_in_place(&manuscript->book, record))
        figure->grid.solution = record->result.solution;
}

static void add_answer(struct manuscript *manuscript, const struct report *report,
                       const struct record *record)
{
    struct figure *figure = &manuscript->figures[manuscript->book.count++];
    *figure = figure_of(manuscript, report, record, false);
    figure->grid.solution = record->result.solution;
    figure->grid.bare = figure->small = report->options->print.answers == ANSWERS_SMALL;
    figure->level = "";
    figure->heading = "Answers";
}

/* So many steps of a walk-through go `together` in a figure. */
static void add_figures(struct manuscript *manuscript, const struct report *report,
                        const struct records *records, size_t together, struct turn *turn)
{
    struct book *book = &manuscript->book;
    book->count = 0;
    for (size_t i = 0; i < records->count && turn_goes_on(turn); i++) {
        const char *heading = manuscript->headings[i] ? manuscript->headings[i] : "Puzzles";
        if (count_diagrams(&records->items[i]))
            add_walk_through(manuscript, report, &records->items[i], heading, together);
        else
            add_puzzle(manuscript, report, &records->items[i], heading);
    }
    /* Even in a report, a few diagrams or solved grids share the whole page. */
    const bool enlarges =
        report->schema->diagrams || (records->count && is_solved_in_place(book, records->items));
    book->puzzles = book->dense && !enlarges ? 0 : book->count;
    manuscript->is_lone = book->count == 1;
    for (size_t i = 0; i < records->count && turn_goes_on(turn); i++)
        if (has_answer(report, &records->items[i]) && !is_solved_in_place(book, &records->items[i]))
            add_answer(manuscript, report, &records->items[i]);
}

/* Where the pages are few, a walk-through's figures take more steps each until they fit. */
static void fill_book(struct manuscript *manuscript, const struct report *report,
                      const struct records *records, size_t most_steps, struct turn *turn)
{
    const size_t most_pages = report->format->most_pages;
    size_t together = 1;
    do
        add_figures(manuscript, report, records, together, turn);
    while (most_pages && together++ < most_steps && count_pages(&manuscript->book) > most_pages &&
           turn_goes_on(turn));
}

static void write_front(struct manuscript *manuscript, const struct report *report, size_t shown,
                        const struct tally *tally)
{
    enum { MOST_WITHOUT_TITLE_PAGE = 12 };
    struct book *book = &manuscript->book;
    struct text *draft = &manuscript->draft;
    write_printable_lines(report->options->print.title, draft);
    book->title = keep(manuscript);
    book->title_page =
        report->format->has_title_page && book->title[0] && shown > MOST_WITHOUT_TITLE_PAGE;
    if (!has_book_captions(report->options)) {
        tally_describe(tally, draft);
        text_format(draft, ", in %.6f s.", seconds_of(tally->time));
    } else if (book->title_page) {
        text_format(draft, "%zu puzzles", shown);
    }
    book->subtitle = keep(manuscript);
}

int manuscript_write(struct manuscript *manuscript, const struct report *report,
                     const struct records *records, const struct tally *tally, struct turn *turn)
{
    const struct print_options *print = &report->options->print;
    size_t diagrams = 0;
    for (size_t i = 0; i < records->count; i++)
        diagrams += count_diagrams(&records->items[i]);
    struct figure *figures = calloc(2 * records->count + diagrams + 1, sizeof *figures);
    *manuscript = (struct manuscript){
        .book = {print->page_size, print->per_page, .dense = !has_book_captions(report->options),
                 .figures = figures},
        .figures = figures,
        .headings = calloc(records->count + 1, sizeof *manuscript->headings),
    };
    if (!figures || !manuscript->headings ||
        (has_book_captions(report->options) && !choose_headings(manuscript, records)))
        return ENOMEM;
    write_front(manuscript, report, records->count, tally);
    if ((manuscript->is_chart = report->schema->chart != NULL)) {
        manuscript->chart.title = manuscript->book.title;
        manuscript->book.subtitle = ""; /* the totals count each puzzle once for each bar */
        report->schema->chart(report->task_state, tally, &manuscript->chart);
    }
    fill_book(manuscript, report, records, MIN(diagrams, MOST_STEPS_TOGETHER), turn);
    if (!turn_goes_on(turn))
        return ECANCELED;
    if (manuscript->is_lone) {
        const struct record *record = records->items;
        manuscript->lone = figures[0];
        if (manuscript->book.dense || (!record->origin.id.length && !record->origin.part))
            manuscript->lone.name = "";
        if (has_answer(report, record) && !report->options->generated)
            manuscript->lone.grid.solution = record->result.solution;
    }
    return manuscript->draft.failed ? ENOMEM : 0;
}

void manuscript_warn(const struct manuscript *manuscript, struct warnings *warnings)
{
    warn_if(manuscript->has_ambiguous, warnings,
            "some puzzles have several solutions, as is written under each");
    warn_if(manuscript->has_unapplied, warnings,
            "some puzzles have prose that is not printed, and are unique without it; "
            "captions = report names them");
    warn_if(!manuscript->is_lone && is_cramped(&manuscript->book), warnings,
            "some cells are under 6 mm, which is small to write in; try a larger page or fewer to "
            "a page");
}

void manuscript_free(struct manuscript *manuscript)
{
    free(manuscript->figures);
    free((void *)manuscript->headings);
    arena_free(&manuscript->strings);
    text_free(&manuscript->draft);
}
