/* The format `html`: a book's sheets as one web page, whose text the browser sets. */
#include <errno.h>

#include "base/escape.h"
#include "draw/svg.h"
#include "write/manuscript.h"

enum { BORDER_ROOM = 2 }; /* points round a grid */

static void write_head(const struct book *book, struct text *out)
{
    const struct measures m = measures_of(book);
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                  "<meta name=\"viewport\" content=\"width=device-width\"><title>");
    escape_markup(out, span_of(book->title));
    text_format(out,
                "</title>\n<style>@page{size:%.1fpt %.1fpt;margin:%.1fpt %.1fpt %.1fpt %.1fpt}"
                "@page:left{margin-left:%.1fpt;margin-right:%.1fpt}",
                book->page.width, book->page.height, m.top, m.outer, m.top, m.inner, m.outer,
                m.inner);
    text_format(
        out,
        "body{font:%.1fpt/1.3 sans-serif;color:#000;background:#fff;max-width:%.1fpt;margin:auto}"
        "section>div{display:grid;gap:%.1fpt 0}figcaption{font-size:%.1fpt;overflow-wrap:anywhere}",
        m.type, figure_area(book, 1).width, m.gap - 2 * BORDER_ROOM, m.note_type);
    text_add(out, "@page:left{@bottom-left{content:counter(page);font:8pt sans-serif}}"
                  "@page:right{@bottom-right{content:counter(page);font:8pt sans-serif}}"
                  "header{text-align:center}h1{font-size:2em;margin:0}header p{margin:0}"
                  "h2{font-size:1.25em;margin:0 0 .6em;border-bottom:.75pt solid #888}"
                  "section+section{break-before:page}"
                  "figure{margin:0;text-align:center;break-inside:avoid}"
                  "figure div{margin:auto;max-width:100%}figcaption{padding:0 .5em}"
                  "figure svg{display:block;width:100%;height:auto}figcaption b{font-size:1.2em}"
                  "@media screen{body{padding:8mm}section{margin-bottom:8mm}}"
                  "</style></head>\n<body><header><h1 dir=\"auto\">");
    escape_markup(out, span_of(book->title));
    text_add(out, "</h1><p>");
    escape_markup(out, span_of(book->subtitle));
    text_add(out, "</p></header>\n");
}

static void write_figure(const struct book *book, const struct figure *figure, double side,
                         struct text *out)
{
    const double whole = side + 2 * BORDER_ROOM;
    struct svg svg;
    text_format(out, "<figure><div style=\"width:%.1fpt\">", whole);
    svg_begin(&svg, (struct extent){whole, whole}, 1, out);
    draw_grid(&svg.canvas, &figure->grid, (struct point){BORDER_ROOM, BORDER_ROOM}, side);
    svg_end(&svg);
    text_add(out, "</div><figcaption><b>");
    escape_markup(out, span_of(figure->name));
    text_format(out, "</b> %s", figure->level);
    /* A report's first note goes on from its number. */
    const char *separator = book->dense ? "" : "<br>";
    for (struct span rest = span_of(figure->notes); rest.length; separator = "<br>") {
        text_add(out, separator);
        escape_markup(out, span_cut(&rest, '\n'));
    }
    text_add(out, "</figcaption></figure>\n");
}

static int write_sheets(const struct book *book, struct turn *turn, struct text *out)
{
    for (size_t first = 0, page = 1; first < book->count; page++) {
        if (!turn_goes_on(turn))
            return ECANCELED;
        const struct sheet sheet = plan_sheet(book, first, page);
        text_format(
            out,
            "<section><h2>%s</h2><div style=\"grid-template-columns:repeat(%u,minmax(0,1fr))\">\n",
            book->figures[first].heading, sheet.columns);
        for (; first < sheet.first + sheet.count; first++)
            write_figure(book, &book->figures[first], figure_side(&book->figures[first], &sheet),
                         out);
        text_add(out, "</div></section>\n");
    }
    return 0;
}

/* The page has the title already. */
static void write_chart(struct chart chart, struct text *out)
{
    struct svg svg;
    chart.title = "";
    text_add(out, "<figure>");
    svg_begin(&svg, chart_extent(&chart), 1, out);
    draw_chart(&svg.canvas, &chart);
    svg_end(&svg);
    text_add(out, "</figure>\n");
}

static int write_html(const struct report *report, const struct records *records,
                      const struct tally *tally, struct turn *turn, struct picture *picture)
{
    struct manuscript manuscript;
    int error = manuscript_write(&manuscript, report, records, tally, turn);
    if (!error) {
        if (!manuscript.book.title[0])
            manuscript.book.title = "Sudoku";
        write_head(&manuscript.book, &picture->bytes);
        manuscript.is_lone = false; /* it is always set as pages */
        manuscript_warn(&manuscript, &picture->warnings);
        if (manuscript.is_chart)
            write_chart(manuscript.chart, &picture->bytes);
        error = write_sheets(&manuscript.book, turn, &picture->bytes);
        text_add(&picture->bytes, "</body></html>\n");
    }
    manuscript_free(&manuscript);
    return error;
}

const struct format format_html = {
    .name = "html",
    .extension = "html",
    .most_drawn = 600,
    .limit_in_words = "an html page holds at most 600 puzzles; use pdf for more",
    .draw = write_html,
};
