/* The formats that are drawn on a canvas: `pdf` for a book, `svg` and `png` for a picture. */
#include <errno.h>

#include "draw/pages.h"
#include "draw/press.h"
#include "draw/svg.h"
#include "write/manuscript.h"

/* A PNG is held in memory, at about 9 MB to the page. */
enum { MOST_PNG_PAGES = 8 };
static const char too_long_for_png[] = "a png holds at most 8 pages; use pdf for more";

static struct extent extent_of(const struct manuscript *manuscript)
{
    if (manuscript->is_chart)
        return chart_extent(&manuscript->chart);
    return manuscript->is_lone ? lone_extent(&manuscript->lone, manuscript->book.title)
                               : manuscript->book.page;
}

static size_t pages_of(const struct manuscript *manuscript)
{
    return manuscript->is_chart || manuscript->is_lone ? 1 : count_pages(&manuscript->book);
}

static int draw_on(struct canvas *canvas, const struct manuscript *manuscript, struct turn *turn,
                   struct picture *picture)
{
    if (manuscript->is_chart)
        draw_chart(canvas, &manuscript->chart);
    else if (manuscript->is_lone)
        draw_lone(canvas, &manuscript->lone, manuscript->book.title);
    else if (!draw_pages(canvas, &manuscript->book, turn))
        return ECANCELED;
    manuscript_warn(manuscript, &picture->warnings);
    warn_if(
        canvas->cut_short, &picture->warnings,
        "some text does not fit, and ends in an ellipsis; try a larger page or fewer to a page");
    warn_if(canvas->has_tiny_type, &picture->warnings,
            "some type is under 7 points, which printers may refuse; try a larger page or fewer to "
            "a page");
    warn_if(canvas->lacks_font, &picture->warnings,
            "no installed font has some of the characters, so they are drawn as boxes");
    return 0;
}

static int write_svg(const struct report *report, const struct records *records,
                     const struct tally *tally, struct turn *turn, struct picture *picture)
{
    struct manuscript manuscript;
    int error = manuscript_write(&manuscript, report, records, tally, turn);
    if (!error) {
        struct svg svg;
        svg_begin(&svg, extent_of(&manuscript), pages_of(&manuscript), &picture->bytes);
        error = draw_on(&svg.canvas, &manuscript, turn, picture);
        svg_end(&svg);
        text_add_char(&picture->bytes, '\n');
    }
    manuscript_free(&manuscript);
    return error;
}

static int run_press(enum press_format format, const struct manuscript *manuscript,
                     struct turn *turn, struct picture *picture)
{
    const struct press_run run = {format, extent_of(manuscript),
                                  format == PRESS_PNG ? pages_of(manuscript) : 0,
                                  manuscript->book.title, &picture->bytes};
    if ((picture->refusal = run.pages > MOST_PNG_PAGES ? too_long_for_png : press_load()))
        return 0;
    struct canvas *canvas = press_begin(&run);
    if (!canvas)
        return ENOMEM;
    const int error = draw_on(canvas, manuscript, turn, picture);
    picture->refusal = press_end(canvas);
    return error;
}

static int write_png(const struct report *report, const struct records *records,
                     const struct tally *tally, struct turn *turn, struct picture *picture)
{
    struct manuscript manuscript;
    int error = manuscript_write(&manuscript, report, records, tally, turn);
    if (!error)
        error = run_press(PRESS_PNG, &manuscript, turn, picture);
    manuscript_free(&manuscript);
    return error;
}

static int write_pdf(const struct report *report, const struct records *records,
                     const struct tally *tally, struct turn *turn, struct picture *picture)
{
    struct manuscript manuscript;
    int error = manuscript_write(&manuscript, report, records, tally, turn);
    manuscript.is_lone = false; /* paper is always a page */
    if (!error)
        error = run_press(PRESS_PDF, &manuscript, turn, picture);
    manuscript_free(&manuscript);
    return error;
}

const struct format format_svg = {
    .name = "svg",
    .extension = "svg",
    .most_drawn = 60,
    .limit_in_words = "an svg holds at most 60 puzzles; use pdf for more",
    .draw = write_svg,
};

extern const struct format format_pdf;

const struct format format_png = {
    .name = "png",
    .extension = "png",
    .most_drawn = 6 * MOST_PNG_PAGES,
    .most_pages = MOST_PNG_PAGES,
    .limit_in_words = too_long_for_png,
    .roomier = &format_pdf,
    .prefers_book_captions = true,
    .prepare = press_load,
    .draw = write_png,
};

const struct format format_pdf = {
    .name = "pdf",
    .extension = "pdf",
    .most_drawn = 10000,
    .limit_in_words = "a pdf holds at most 10000 puzzles",
    .prefers_book_captions = true,
    .has_title_page = true,
    .prepare = press_load,
    .draw = write_pdf,
};
