#include "draw/pages.h"

#include <math.h>
#include <stdio.h>

#include "base/macros.h"
#include "draw/wrap.h"

static const struct pen fine_rule = {.width = LEAST_LINE, .stroke = GREY};

static void write_text(struct canvas *canvas, struct box box, const char *text, struct font font)
{
    if (text[0])
        canvas->paragraph(canvas, box, text, font);
}

static void write_page_number(struct canvas *canvas, struct point at, size_t page, struct font font)
{
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", page);
    canvas->label(canvas, at, number, font);
}

/* A name that would need tiny type to fit its line takes a second one, above. */
static void write_name(struct canvas *canvas, struct box line, const char *name, double type)
{
    const double smaller = fmax(LEAST_TYPE, 0.75 * type);
    if (count_lines(name, line.width / smaller / BOLD_WIDENING) > 1) {
        type = smaller;
        line.y -= 2 * LEADING * type - line.height;
        line.height = 2 * LEADING * type;
    }
    write_text(canvas, line, name,
               (struct font){type, BLACK, ALIGN_LEFT, .bold = true, .sinks = true});
}

/* `place` is as wide as the grid, and runs from the caption's top to the notes' bottom. */
static void draw_figure(struct canvas *canvas, const struct figure *figure, struct box place,
                        double wide_notes, const struct measures *measures)
{
    const double type = fmax(LEAST_TYPE, measures->type * (figure->small ? 0.85 : 1));
    const double line = place.y + measures->caption - 1.5 * type;
    const double level = figure->level[0] ? fmin(LEVEL_WIDTH * type, place.width / 2) : 0;
    write_name(canvas, (struct box){place.x, line, place.width - level, LEADING * type},
               figure->name, type);
    write_text(canvas, (struct box){place.x + place.width - level, line, level, LEADING * type},
               figure->level, (struct font){type, DARK_GREY, .align = ALIGN_RIGHT});
    draw_grid(canvas, &figure->grid, (struct point){place.x, place.y + measures->caption},
              place.width);
    const double above = measures->caption + place.width + NOTES_GAP * measures->note_type;
    const double width = fmax(place.width, wide_notes);
    write_text(canvas,
               (struct box){place.x - (width - place.width) / 2, place.y + above, width,
                            place.height - above},
               figure->notes,
               (struct font){measures->note_type, BLACK, .align = measures->note_align});
}

/* The title, and the subtitle at the foot of the box. */
static void draw_banner(struct canvas *canvas, const struct book *book, struct box box,
                        double title_type)
{
    const double type = measures_of(book).type;
    const double subtitle = count_lines(book->subtitle, box.width / type) * LEADING * type;
    box.height -= subtitle;
    write_text(canvas, box, book->title, (struct font){title_type, BLACK, .bold = true});
    write_text(canvas, (struct box){box.x, box.y + box.height, box.width, subtitle}, book->subtitle,
               (struct font){type, .colour = DARK_GREY});
}

static void draw_title(struct canvas *canvas, const struct book *book, struct contents contents)
{
    const struct box area = figure_area(book, 1);
    const double type = 1.6 * measures_of(book).title_type, above = contents.top - area.y;
    const unsigned lines = count_lines(book->title, area.width / type / BOLD_WIDENING);
    const double height = fmin(lines * LEADING * type + 4 * contents.type, 0.72 * above);
    draw_banner(canvas, book,
                (struct box){area.x, area.y + 0.75 * above - height, area.width, height}, type);
    canvas_line(canvas, (struct point){area.x + 0.2 * area.width, contents.top - contents.type},
                (struct point){area.x + 0.8 * area.width, contents.top - contents.type}, fine_rule);
}

static void draw_entry(struct canvas *canvas, struct box line, const char *heading, size_t page,
                       double type)
{
    write_page_number(canvas,
                      (struct point){line.x + line.width, line.y + type * (1 - DIGIT_HEIGHT / 2)},
                      page, (struct font){type, BLACK, .align = ALIGN_RIGHT});
    line.width -= 3 * type;
    write_text(canvas, line, heading, (struct font){type, BLACK, .align = ALIGN_LEFT});
}

/* The title, and the contents under it and on as many more pages as they need. */
static bool draw_front(struct canvas *canvas, const struct book *book, struct turn *turn)
{
    const struct contents contents = plan_contents(book);
    canvas->page(canvas);
    draw_title(canvas, book, contents);
    size_t front_page = 1, lines_left = contents.first_lines;
    double y = contents.top;
    for (size_t first = 0, page = contents.pages + 1; first < book->count && turn_goes_on(turn);
         first += plan_sheet(book, first, page++).count) {
        if (!starts_section(book, first))
            continue;
        if (!lines_left) {
            canvas->page(canvas);
            y = figure_area(book, ++front_page).y;
            lines_left = contents.later_lines;
        }
        const struct box area = figure_area(book, front_page);
        draw_entry(canvas,
                   (struct box){area.x + 0.2 * area.width, y, 0.6 * area.width, contents.pitch},
                   book->figures[first].heading, page, contents.type);
        y += contents.pitch;
        lines_left--;
    }
    return turn_goes_on(turn);
}

/* The heading above the figures, and the page's number at the outer corner below. */
static void draw_margins(struct canvas *canvas, const struct book *book, const char *heading,
                         size_t page)
{
    const struct measures measures = measures_of(book);
    const struct box area = figure_area(book, page);
    const double top = area.y - measures.heading, type = 1.25 * measures.type,
                 right = area.x + area.width;
    if (page == 1)
        draw_banner(canvas, book,
                    (struct box){area.x, measures.top, area.width, measures.banner - measures.type},
                    measures.title_type);
    write_text(canvas, (struct box){area.x, top, area.width, LEADING * type}, heading,
               (struct font){type, BLACK, ALIGN_LEFT, .bold = true});
    canvas_line(canvas, (struct point){area.x, top + 1.45 * type},
                (struct point){right, top + 1.45 * type}, fine_rule);
    write_page_number(
        canvas,
        (struct point){page % 2 ? right : area.x, book->page.height - measures.outer + 0.3 * type},
        page,
        (struct font){fmax(LEAST_TYPE, 0.9 * measures.type), DARK_GREY,
                      .align = page % 2 ? ALIGN_RIGHT : ALIGN_LEFT});
}

/* Each figure is in the middle of its share of the page, and those of a row have their
 * tops level. */
static void draw_sheet(struct canvas *canvas, const struct book *book, const struct sheet *sheet,
                       size_t page)
{
    const struct measures measures = measures_of(book);
    const struct box area = figure_area(book, page);
    const double across = (area.width + measures.gutter) / sheet->columns;
    const double down = (area.height + measures.gap) / sheet->rows;
    double largest = 0;
    for (size_t i = 0; i < sheet->count; i++)
        largest = fmax(largest, figure_side(&book->figures[sheet->first + i], sheet));
    const double spare = down - measures.gap - measures.caption - largest - sheet->notes;

    canvas->page(canvas);
    draw_margins(canvas, book, book->figures[sheet->first].heading, page);
    for (unsigned i = 0; i < sheet->count; i++) {
        const struct figure *figure = &book->figures[sheet->first + i];
        const unsigned row = i / sheet->columns, column = i % sheet->columns;
        const double side = figure_side(figure, sheet);
        const struct box place = {area.x + column * across + (across - measures.gutter - side) / 2,
                                  area.y + row * down + 0.4 * spare, side,
                                  down - measures.gap - 0.4 * spare};
        draw_figure(canvas, figure, place, sheet->wide_notes, &measures);
    }
}

bool draw_pages(struct canvas *canvas, const struct book *book, struct turn *turn)
{
    if (book->title_page && !draw_front(canvas, book, turn))
        return false;
    if (!book->title_page && !book->count) {
        canvas->page(canvas);
        draw_margins(canvas, book, "No puzzles", 1);
    }
    for (size_t first = 0, page = first_sheet_page(book); first < book->count; page++) {
        if (!turn_goes_on(turn))
            return false;
        const struct sheet sheet = plan_sheet(book, first, page);
        draw_sheet(canvas, book, &sheet, page);
        first += sheet.count;
    }
    return true;
}

#define LONE_CELL 40.0
#define LONE_MARGIN 8.0
#define LONE_TITLE_TYPE 20.0
#define LONE_TYPE 13.0
#define LONE_NOTE_TYPE 9.0

static struct measures lone_measures(const struct figure *figure, const char *title)
{
    const double side = LONE_CELL * grid_span(&figure->grid);
    return (struct measures){
        .type = LONE_TYPE,
        .note_type = LONE_NOTE_TYPE,
        .note_align = ALIGN_LEFT,
        .caption = figure->name[0] || figure->level[0] ? 2.2 * LONE_TYPE : 0,
        .banner =
            count_lines(title, side / LONE_TITLE_TYPE / BOLD_WIDENING) * LEADING * LONE_TITLE_TYPE,
    };
}

struct extent lone_extent(const struct figure *figure, const char *title)
{
    const struct measures measures = lone_measures(figure, title);
    const double side = LONE_CELL * grid_span(&figure->grid);
    const unsigned lines = count_lines(figure->notes, side / LONE_NOTE_TYPE);
    const double notes = lines ? (lines * LEADING + NOTES_GAP) * LONE_NOTE_TYPE : 0;
    return (struct extent){side + 2 * LONE_MARGIN,
                           ceil(measures.banner + measures.caption + side + notes) +
                               2 * LONE_MARGIN};
}

void draw_lone(struct canvas *canvas, const struct figure *figure, const char *title)
{
    const struct measures measures = lone_measures(figure, title);
    const struct extent extent = lone_extent(figure, title);
    const double side = extent.width - 2 * LONE_MARGIN, top = LONE_MARGIN + measures.banner;
    canvas->page(canvas);
    write_text(canvas, (struct box){LONE_MARGIN, LONE_MARGIN, side, measures.banner}, title,
               (struct font){LONE_TITLE_TYPE, BLACK, .bold = true});
    draw_figure(canvas, figure, (struct box){LONE_MARGIN, top, side, extent.height - top}, 0,
                &measures);
}
