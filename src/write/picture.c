/* The formats for paper: `svg` for one puzzle, and `html` for a booklet of them. */
#include <inttypes.h>

#include "base/escape.h"
#include "grid/clash.h"
#include "write/put.h"

enum { MOST_IN_HTML = 600, PER_SHEET = 6, CELL = 40, MARGIN = 2, CAPTION_HEIGHT = 34 };

/* Three rows of figures, with a heading, fit both A4 and US Letter. */
static const char style[] =
    "@page{margin:12mm}"
    "body{font:10pt/1.3 sans-serif;color:#000;background:#fff;max-width:180mm;margin:auto}"
    "h1{font-size:14pt;margin:0}h2{font-size:12pt;margin:0 0 2mm}header p{margin:0 0 2mm}"
    "section{display:grid;grid-template-columns:1fr 1fr;gap:2mm "
    "8mm;margin-bottom:8mm;break-inside:avoid}"
    "section h2{grid-column:1/-1;margin:0}"
    "section+section{break-before:page}"
    "figure{margin:0;text-align:center;min-width:0}"
    "figure svg,.none{display:block;width:64mm;height:64mm;margin:auto}"
    ".none{border:1px dashed #888;box-sizing:border-box}"
    "figcaption{font-size:8pt;line-height:1.25;margin-top:1mm;overflow-wrap:anywhere}"
    "@media print{section{margin:0}figcaption{height:10.6mm;overflow:hidden}}"
    "@media screen{body{padding:8mm}}";

static void draw_lines(struct shape shape, bool of_boxes, struct text *out)
{
    const unsigned side = CELL * shape.size;
    text_add(out, "<path fill=\"none\" stroke-linecap=\"square\" d=\"");
    for (unsigned i = 0; i <= shape.size; i++) {
        if ((i % shape.box_rows == 0) == of_boxes)
            text_format(out, "M0 %uh%u", CELL * i, side);
        if ((i % shape.box_columns == 0) == of_boxes)
            text_format(out, "M%u 0v%u", CELL * i, side);
    }
    text_add(out, of_boxes ? "\" stroke=\"#000\" stroke-width=\"3\"/>" : "\" stroke=\"#888\"/>");
}

enum ink { INK_CLUE, INK_SOLVED, INK_CLASH, INKS };

static enum ink ink_of(const struct record *record, unsigned cell)
{
    if (!record->puzzle.cells[cell])
        return INK_SOLVED;
    return record->result.status == STATUS_INVALID &&
                   is_clashing(record->puzzle.shape, record->puzzle.cells, cell)
               ? INK_CLASH
               : INK_CLUE;
}

static void draw_digits(const struct record *record, const uint8_t *values, struct text *out)
{
    static const char *const inks[] = {
        [INK_CLUE] = "class=\"clue\" font-weight=\"bold\" fill=\"#000\"",
        [INK_SOLVED] = "class=\"solved\" fill=\"#667\"",
        [INK_CLASH] = "class=\"clash\" font-weight=\"bold\" fill=\"#d00\"",
    };
    const unsigned size = record->puzzle.shape.size;
    for (enum ink ink = 0; ink < INKS; ink++) {
        text_format(out, "<g font-size=\"26\" %s>", inks[ink]);
        for (unsigned cell = 0; cell < size * size; cell++) {
            if (!values[cell] || ink_of(record, cell) != ink)
                continue;
            const unsigned x = cell % size * CELL, y = cell / size * CELL;
            if (ink == INK_CLASH)
                text_format(out,
                            "<rect x=\"%u\" y=\"%u\" width=\"%d\" height=\"%d\" opacity=\".15\"/>",
                            x, y, CELL, CELL);
            text_format(out, "<text x=\"%u\" y=\"%u\">%c</text>", x + CELL / 2,
                        y + CELL * 3 / 4 - 1, symbol_for(record->puzzle.alphabet, values[cell]));
        }
        text_add(out, "</g>");
    }
}

/* Leaves the element open, for a caption. */
static void draw_grid(const struct record *record, bool solved, bool alone, struct text *out)
{
    const unsigned side =
        CELL * (record->puzzle.cells ? record->puzzle.shape.size : 9U) + 2 * MARGIN;
    const unsigned height = side + (alone ? CAPTION_HEIGHT : 0);
    text_add(out, alone ? "<svg xmlns=\"http://www.w3.org/2000/svg\"" : "<svg role=\"img\"");
    text_format(out,
                " width=\"%u\" height=\"%u\" viewBox=\"-%d -%d %u %u\" font-family=\"sans-serif\" "
                "text-anchor=\"middle\">",
                side, height, MARGIN, MARGIN, side, height);
    text_format(out, "<rect x=\"-%d\" y=\"-%d\" width=\"%u\" height=\"%u\" fill=\"#fff\"/>", MARGIN,
                MARGIN, side, height);
    if (!record->puzzle.cells)
        return;
    draw_digits(record, solved ? record->result.solution : record->puzzle.cells, out);
    draw_lines(record->puzzle.shape, false, out);
    draw_lines(record->puzzle.shape, true, out);
}

static void write_label(const struct record *record, struct text *out)
{
    enum { LONGEST_ID = 60 };
    text_format(out, "<b>%" PRIu64 "</b> ", record->origin.index);
    if (record->origin.id.length) {
        escape_markup(
            out, (struct span){record->origin.id.data, MIN(record->origin.id.length, LONGEST_ID)});
        text_add(out, " &#183; ");
    }
}

static void write_caption(const struct report *report, const struct record *record,
                          struct text *out)
{
    text_add(out, status_names[record->result.status].text);
    if (report->counted && record->result.status == STATUS_MULTIPLE)
        text_format(out, " (%" PRIu64 "%s)", record->result.solutions,
                    record->result.complete ? "" : "+");
    if (record->result.rating) {
        text_add(out, " &#183; ");
        rating_describe(*record->result.rating, out);
    }
    if (record->puzzle.cells)
        text_format(out, " &#183; %.6f&#160;s", seconds_of(record->result.time));
}

static void write_figure(const struct report *report, const struct record *record, bool solved,
                         struct text *out)
{
    text_add(out, record->puzzle.cells ? "<figure>" : "<figure><div class=\"none\"></div>");
    if (record->puzzle.cells) {
        draw_grid(record, solved, false, out);
        text_add(out, "</svg>");
    }
    text_add(out, "<figcaption>");
    write_label(record, out);
    write_caption(report, record, out);
    const char *message = message_of(report, record);
    for (struct span rest = message ? span_of(message) : (struct span){0}; rest.data;) {
        text_add(out, "<br>");
        escape_markup(out, span_cut(&rest, '\n'));
    }
    text_add(out, "</figcaption></figure>\n");
}

static void write_sheets(const struct report *report, const struct records *records, bool answers,
                         struct text *out)
{
    size_t drawn = 0;
    for (size_t i = 0; i < records->count; i++) {
        if (answers && !shows_solution(report, &records->items[i]))
            continue;
        if (drawn % PER_SHEET == 0)
            text_format(out, "%s<section><h2>%s</h2>\n", drawn ? "</section>\n" : "",
                        answers ? "Answers" : "Puzzles");
        write_figure(report, &records->items[i], answers, out);
        drawn++;
    }
    text_add(out, drawn ? "</section>\n" : "");
}

static int write_html(const struct report *report, const struct records *records,
                      const struct tally *tally, struct turn *turn, struct text *out)
{
    text_format(out,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta "
                "name=\"viewport\" content=\"width=device-width\">"
                "<title>Sudoku</title>\n<style>%s</style></head>\n<body><header><h1>Sudoku</h1><p>",
                style);
    tally_describe(tally, out);
    text_format(out, ", in %.6f s.", seconds_of(tally->time));
    if (tally->records > records->count)
        text_format(out, " Only the first %zu are shown: %" PRIu64 " left out.", records->count,
                    tally->records - records->count);
    text_add(out, "</p></header>\n");
    write_sheets(report, records, false, out);
    turn_goes_on(turn);
    write_sheets(report, records, true, out);
    text_add(out, "</body></html>\n");
    return 0;
}

static int write_svg(const struct report *report, const struct records *records,
                     const struct tally *tally, struct turn *turn, struct text *out)
{
    (void)turn;
    /* A shard may have no record at all. */
    const struct record *record =
        records->count ? records->items : &(struct record){.result.status = STATUS_ERROR};
    draw_grid(record, shows_solution(report, record) && !report->options->generated, true, out);
    const unsigned side = CELL * (record->puzzle.cells ? record->puzzle.shape.size : 9U);
    text_format(out, "<text x=\"%u\" y=\"%u\" font-size=\"9\">", side / 2,
                side + CAPTION_HEIGHT / 2);
    write_caption(report, record, out);
    text_format(out, "</text><text x=\"%u\" y=\"%u\" font-size=\"9\">", side / 2,
                side + CAPTION_HEIGHT - 5);
    if (message_of(report, record)) {
        struct span lines = span_of(message_of(report, record));
        escape_markup(out, span_cut(&lines, '\n'));
    }
    if (tally->records > 1)
        text_format(out, " (the first of %" PRIu64 "; the rest are left out)", tally->records);
    text_add(out, "</text></svg>\n");
    return 0;
}

const struct format format_html = {.name = "html",
                                   .extension = "html",
                                   .chosen_by_extension = true,
                                   .most_drawn = MOST_IN_HTML,
                                   .draw = write_html};
const struct format format_svg = {.name = "svg",
                                  .extension = "svg",
                                  .chosen_by_extension = true,
                                  .most_drawn = 1,
                                  .draw = write_svg};
