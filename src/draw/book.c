#include "draw/book.h"

#include <math.h>

#include "base/macros.h"
#include "draw/wrap.h"
#include "grid/rules.h"

enum { MOST_TITLE_LINES = 3 };

struct measures measures_of(const struct book *book)
{
    const double shorter = fmin(book->page.width, book->page.height);
    const double margin = 0.07 * shorter, type = fmax(LEAST_TYPE, 4 + shorter / 100);
    struct measures measures = {
        .outer = margin,
        .inner = 1.55 * margin,
        .top = margin,
        .bottom = margin + 1.5 * type,
        .gap = 1.7 * type,
        .gutter = 2.4 * type,
        .type = type,
        .note_type = fmax(LEAST_TYPE, 0.8 * type),
        .title_type = 2 * type,
        .heading = 2.8 * type,
        .caption = 1.6 * type,
        .note_align = book->dense ? ALIGN_CENTRE : ALIGN_LEFT,
    };
    if (!book->title_page) {
        const double width = book->page.width - measures.inner - measures.outer;
        const unsigned title =
            count_lines(book->title, width / measures.title_type / BOLD_WIDENING);
        measures.banner = LEADING * (MIN(title, MOST_TITLE_LINES) * measures.title_type +
                                     count_lines(book->subtitle, width / type) * type);
        measures.banner += measures.banner > 0 ? type : 0;
    }
    return measures;
}

struct box figure_area(const struct book *book, size_t page)
{
    const struct measures measures = measures_of(book);
    const double top = measures.top + (page == 1 ? measures.banner : 0) + measures.heading;
    return (struct box){page % 2 ? measures.inner : measures.outer, top,
                        book->page.width - measures.inner - measures.outer,
                        book->page.height - measures.bottom - top};
}

bool starts_section(const struct book *book, size_t figure)
{
    return figure == 0 ||
           strcmp(book->figures[figure].heading, book->figures[figure - 1].heading) != 0;
}

/* A long list pushes the title up the page. */
struct contents plan_contents(const struct book *book)
{
    const struct box area = figure_area(book, 1);
    const double type = 1.2 * measures_of(book).type, pitch = 1.7 * type;
    size_t lines = 0;
    for (size_t i = 0; i < book->count; i++)
        lines += starts_section(book, i);
    const size_t first = MIN(lines, (size_t)(0.68 * area.height / pitch)),
                 later = (size_t)(area.height / pitch);
    return (struct contents){
        .type = type,
        .pitch = pitch,
        .top = area.y + fmin(0.6 * area.height, area.height - (double)first * pitch),
        .first_lines = first,
        .later_lines = later,
        .pages = 1 + howmany(lines - first, later),
    };
}

/* The least side of a cell that is pleasant to write in, or in a report to read. */
static double least_cell(const struct book *book, const struct figure *figure)
{
    const struct puzzle *puzzle = figure->grid.puzzle;
    if (figure->small)
        return 3.9 * MILLIMETRE;
    if (book->dense || figure->grid.diagram)
        return 5.5 * MILLIMETRE;
    const bool crowded =
        puzzle->cells && (puzzle->candidates || rules_have(puzzle->rules, RULE_KILLER));
    return (crowded ? 10 : 8.5) * MILLIMETRE;
}

/* The least side that lets its name stand on two lines of the least type, beside its level. */
static double side_for_name(const struct figure *figure)
{
    double width = 4; /* in font sizes */
    while (count_lines(figure->name, width) > 2)
        width *= 1.1;
    return (width * BOLD_WIDENING + (figure->level[0] ? 1.5 * LEVEL_WIDTH : 0)) * LEAST_TYPE;
}

double figure_side(const struct figure *figure, const struct sheet *sheet)
{
    const double greatest_cell = (figure->small ? 6 : 20) * MILLIMETRE;
    return fmin(sheet->side, fmax(greatest_cell * grid_span(&figure->grid), side_for_name(figure)));
}

static double notes_height(const struct figure *figure, const struct sheet *sheet, double type)
{
    const unsigned lines =
        count_lines(figure->notes, fmax(figure_side(figure, sheet), sheet->wide_notes) / type);
    return lines ? (lines * LEADING + NOTES_GAP) * type : 0;
}

/* Shrinks the grids until the notes fit too; past a point, it is the notes that must shrink. */
static void fit(const struct book *book, struct box area, struct sheet *sheet)
{
    const struct measures measures = measures_of(book);
    const double height =
        (area.height + measures.gap) / sheet->rows - measures.gap - measures.caption;
    const double width = (area.width + measures.gutter) / sheet->columns - measures.gutter;
    const double widest = fmin(height, width);
    sheet->side = widest;
    sheet->wide_notes = book->dense ? width : 0;
    while (sheet->side > 0) {
        sheet->notes = 0;
        for (size_t i = sheet->first; i < sheet->first + sheet->count; i++)
            sheet->notes =
                fmax(sheet->notes, notes_height(&book->figures[i], sheet, measures.note_type));
        if (sheet->side + sheet->notes <= height || sheet->side < 0.5 * widest)
            break;
        sheet->side *= 0.98;
        if (sheet->side < 0.65 * widest)
            sheet->wide_notes = width;
    }
    sheet->notes = fmin(sheet->notes, height - sheet->side);
}

/* As many figures as there are places, in the rows and columns that make them largest. */
static struct sheet arrange(const struct book *book, size_t first, struct box area, unsigned places)
{
    struct sheet best = {.first = first, .count = 1, .columns = 1, .rows = places};
    while (best.count < places && first + best.count < book->count &&
           !starts_section(book, first + best.count))
        best.count++;
    fit(book, area, &best);
    for (unsigned columns = 2; columns <= places; columns++) {
        if (places % columns)
            continue;
        struct sheet sheet = {first, best.count, .columns = columns, .rows = places / columns};
        fit(book, area, &sheet);
        if (sheet.side > best.side)
            best = sheet;
    }
    return best;
}

static bool is_roomy(const struct book *book, const struct sheet *sheet)
{
    for (size_t i = sheet->first; i < sheet->first + sheet->count; i++) {
        const struct figure *figure = &book->figures[i];
        if (sheet->side < least_cell(book, figure) * grid_span(&figure->grid))
            return false;
    }
    return true;
}

/* No digit, name or note would have to be set in less than the least type. */
static bool is_printable(const struct book *book, const struct sheet *sheet)
{
    for (size_t i = sheet->first; i < sheet->first + sheet->count; i++) {
        const struct figure *figure = &book->figures[i];
        if (sheet->side < least_printable_cell(&figure->grid) * grid_span(&figure->grid) ||
            sheet->side < side_for_name(figure) ||
            sheet->notes + 0.01 < notes_height(figure, sheet, measures_of(book).note_type))
            return false;
    }
    return true;
}

struct sheet plan_sheet(const struct book *book, size_t first, size_t page)
{
    static const unsigned full[] = {6, 4, 2, 1}, small[] = {20, 16, 12, 9, 6, 4, 2, 1};
    const struct box area = figure_area(book, page);
    const bool is_small = book->figures[first].small;
    if (book->per_page && !is_small)
        return arrange(book, first, area, book->per_page);
    for (const unsigned *places = is_small ? small : full;; places++) {
        if (!is_small && *places > 1 && book->puzzles && book->puzzles <= places[1])
            continue;
        /* A title makes the first page's grids a little smaller, and fewer only if it must. */
        const struct sheet usual = arrange(book, first, figure_area(book, MAX(page, 2)), *places);
        const struct sheet sheet = page == 1 ? arrange(book, first, area, *places) : usual;
        if (*places == 1 || (is_roomy(book, &usual) && is_printable(book, &sheet)))
            return sheet;
    }
}

size_t count_pages(const struct book *book)
{
    size_t page = first_sheet_page(book);
    for (size_t first = 0; first < book->count; page++)
        first += plan_sheet(book, first, page).count;
    return MAX(page - 1, 1);
}

bool is_cramped(const struct book *book)
{
    for (size_t i = 0, page = first_sheet_page(book); !book->dense && i < book->count; page++) {
        const struct sheet sheet = plan_sheet(book, i, page);
        for (; i < sheet.first + sheet.count; i++)
            if (!book->figures[i].small && !book->figures[i].grid.solution &&
                sheet.side < 6 * MILLIMETRE * grid_span(&book->figures[i].grid))
                return true;
    }
    return false;
}
