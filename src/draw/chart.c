#include "draw/chart.h"

#include <math.h>
#include <stdio.h>

#include "base/macros.h"
#include "draw/wrap.h"

/* In points. The width suits the text of an A4 or a letter page. */
#define WIDTH 480.0
#define MARGIN 12.0
#define NAMES_WIDTH 108.0
#define VALUES_WIDTH 72.0
#define ROW_HEIGHT 26.0
#define BAR_HEIGHT 14.0
#define HEADING_HEIGHT 24.0
#define AXIS_HEIGHT 26.0
#define TITLE_TYPE 14.0
#define TYPE 10.0
#define SMALL_TYPE 8.0

/* They differ in lightness too, for print in grey. */
enum { BAR_COLOUR = 0x8fb4d9, CUT_COLOUR = 0xfbe3dc, WARNING_COLOUR = 0xb3261e };
enum { MOST_TITLE_LINES = 3, MOST_TICKS = 7 };

static const struct pen rule = {.width = LEAST_LINE, .stroke = PALE}, ink = {.width = 0.8};

/* A panel's bars stand in `area`, which runs from 10 to the power `low` to 10 to the `high`. */
struct axis {
    struct box area;
    double low, high;
    enum chart_unit unit;
};

/* There is no zero on the scale, so it is drawn at the start. */
static double x_of(const struct axis *axis, double value)
{
    const double share = value > 0 ? (log10(value) - axis->low) / (axis->high - axis->low) : 0;
    return axis->area.x + share * axis->area.width;
}

/* Whole powers of ten, and some room before the least value, so that its bar can be seen. */
static struct axis axis_for(const struct chart *chart, size_t panel, struct box area)
{
    const enum chart_unit unit = chart->panels[panel].unit;
    double least = unit == UNIT_COUNT ? 1 : HUGE_VAL, greatest = 0;
    for (const struct bar *bar = chart->bars; bar < chart->bars + chart->count; bar++) {
        const struct quartiles *values = &bar->in_panel[panel];
        least = values->least > 0 ? fmin(least, values->least) : least;
        greatest = fmax(greatest, values->greatest);
    }
    least = fmin(least, 1);
    const double low = unit == UNIT_COUNT ? -0.25 : floor(log10(least) - 0.05);
    return (struct axis){area, low, fmax(ceil(log10(fmax(greatest, least))), floor(low) + 2), unit};
}

/* Three significant digits at most, as in "37.7 k" or "1.25 ms". */
static void format_value(double value, enum chart_unit unit, char *text, size_t size)
{
    static const char *const counts[] = {"", " k", " M", " G", " T", " P"};
    static const char *const times[] = {" ns", " \u00b5s", " ms", " s"};
    const size_t most = unit == UNIT_COUNT ? COUNT_OF(counts) : COUNT_OF(times);
    size_t step = 0;
    for (value *= unit == UNIT_SECONDS ? 1e9 : 1; value >= 999.5 && step + 1 < most; step++)
        value /= 1000;
    (void)snprintf(text, size, value >= 999.5 ? "%.0f%s" : "%.3g%s", value,
                   (unit == UNIT_COUNT ? counts : times)[step]);
}

/* One line, with `at` halfway up its digits. */
static void write_line(struct canvas *canvas, struct point at, double width, const char *text,
                       struct font font)
{
    const struct box box = {at.x - share_before(font.align) * width,
                            at.y - font.size * (1 - DIGIT_HEIGHT / 2), width, LEADING * font.size};
    if (text[0])
        canvas->paragraph(canvas, box, text, font);
}

static void draw_axis(struct canvas *canvas, const struct axis *axis)
{
    const struct box area = axis->area;
    const double foot = area.y + area.height;
    const int first = (int)ceil(axis->low), last = (int)axis->high;
    const int labelled_every = (last - first) / MOST_TICKS + 1;
    for (int power = first; power <= last; power++) {
        const double value = pow(10, power), x = x_of(axis, value);
        canvas_line(canvas, (struct point){x, area.y}, (struct point){x, foot}, rule);
        canvas_line(canvas, (struct point){x, foot}, (struct point){x, foot + 3}, ink);
        char text[24];
        format_value(value, axis->unit, text, sizeof text);
        if ((power - first) % labelled_every == 0)
            write_line(canvas, (struct point){x, foot + 10}, VALUES_WIDTH, text,
                       (struct font){SMALL_TYPE, .colour = DARK_GREY});
    }
    const struct point edge[] = {{area.x, area.y}, {area.x, foot}, {area.x + area.width, foot}};
    canvas->path(canvas, edge, COUNT_OF(edge), ink);
}

/* A thin line over all the measurements, and a thick one over the middle half. */
static void draw_spread(struct canvas *canvas, const struct axis *axis,
                        const struct quartiles *values, double y)
{
    const double ends[] = {x_of(axis, values->least), x_of(axis, values->greatest)};
    const double lower = x_of(axis, values->lower), upper = x_of(axis, values->upper);
    canvas_line(canvas, (struct point){ends[0], y}, (struct point){ends[1], y}, ink);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        canvas_line(canvas, (struct point){ends[i], y - 3}, (struct point){ends[i], y + 3}, ink);
    canvas_box(canvas, (struct box){lower, y - 1.75, upper - lower, 3.5}, filled_with(BLACK));
}

static void draw_arrowhead(struct canvas *canvas, struct point from)
{
    const struct point corners[] = {
        {from.x + 2, from.y - 4}, {from.x + 8, from.y}, {from.x + 2, from.y + 4}};
    canvas->path(canvas, corners, COUNT_OF(corners),
                 (struct pen){.fill = WARNING_COLOUR, .filled = true, .closed = true});
}

static void draw_bar(struct canvas *canvas, const struct axis *axis, const struct bar *bar,
                     const struct quartiles *values, double y)
{
    static const struct pen cut = {0.8, 2, WARNING_COLOUR, CUT_COLOUR, .filled = true};
    const struct box area = axis->area;
    if (values->median > 0)
        canvas_box(canvas,
                   (struct box){area.x, y - BAR_HEIGHT / 2, x_of(axis, values->median) - area.x,
                                BAR_HEIGHT},
                   bar->median_is_cut ? cut : filled_with(BAR_COLOUR));
    if (values->least < values->greatest)
        draw_spread(canvas, axis, values, y);
    if (bar->is_cut)
        draw_arrowhead(canvas, (struct point){x_of(axis, values->greatest), y});
    char text[24];
    format_value(values->median, axis->unit, text, sizeof text);
    write_line(
        canvas, (struct point){WIDTH - MARGIN, y}, VALUES_WIDTH, text,
        (struct font){TYPE, bar->median_is_cut ? WARNING_COLOUR : BLACK, .align = ALIGN_RIGHT});
}

static void write_name(struct canvas *canvas, const struct bar *bar, struct point end)
{
    const double raised = bar->remark[0] ? SMALL_TYPE * LEADING / 2 : 0;
    write_line(canvas, (struct point){end.x, end.y - raised}, end.x - MARGIN, bar->name,
               (struct font){TYPE, BLACK, .align = ALIGN_RIGHT});
    write_line(
        canvas, (struct point){end.x, end.y + raised}, end.x - MARGIN, bar->remark,
        (struct font){SMALL_TYPE, bar->is_cut ? WARNING_COLOUR : DARK_GREY, .align = ALIGN_RIGHT});
}

static double panel_height(const struct chart *chart)
{
    return HEADING_HEIGHT + (double)chart->count * ROW_HEIGHT + AXIS_HEIGHT;
}

static void draw_panel(struct canvas *canvas, const struct chart *chart, size_t panel, double top)
{
    const struct box area = {MARGIN + NAMES_WIDTH, top + HEADING_HEIGHT,
                             WIDTH - 2 * MARGIN - NAMES_WIDTH - VALUES_WIDTH,
                             (double)chart->count * ROW_HEIGHT};
    const struct axis axis = axis_for(chart, panel, area);
    write_line(canvas, (struct point){area.x, top + HEADING_HEIGHT / 2}, area.width,
               chart->panels[panel].heading, (struct font){TYPE, BLACK, ALIGN_LEFT, .bold = true});
    draw_axis(canvas, &axis);
    for (size_t i = 0; i < chart->count; i++) {
        const struct bar *bar = &chart->bars[i];
        const double y = area.y + ((double)i + 0.5) * ROW_HEIGHT;
        write_name(canvas, bar, (struct point){area.x - 6, y});
        if (bar->is_measured)
            draw_bar(canvas, &axis, bar, &bar->in_panel[panel], y);
    }
}

static double title_height(const struct chart *chart)
{
    const unsigned lines =
        count_lines(chart->title, (WIDTH - 2 * MARGIN) / TITLE_TYPE / BOLD_WIDENING);
    return MIN(lines, MOST_TITLE_LINES) * LEADING * TITLE_TYPE;
}

static double caption_height(const struct chart *chart)
{
    return count_lines(chart->caption, (WIDTH - 2 * MARGIN) / SMALL_TYPE) * LEADING * SMALL_TYPE;
}

struct extent chart_extent(const struct chart *chart)
{
    return (struct extent){WIDTH, ceil(2 * MARGIN + title_height(chart) +
                                       MOST_PANELS * panel_height(chart) + caption_height(chart))};
}

void draw_chart(struct canvas *canvas, const struct chart *chart)
{
    struct box text = {MARGIN, MARGIN, WIDTH - 2 * MARGIN, title_height(chart)};
    canvas->page(canvas);
    if (chart->title[0])
        canvas->paragraph(canvas, text, chart->title,
                          (struct font){TITLE_TYPE, BLACK, .bold = true});
    text.y += text.height;
    for (size_t panel = 0; panel < MOST_PANELS; panel++) {
        draw_panel(canvas, chart, panel, text.y);
        text.y += panel_height(chart);
    }
    text.height = caption_height(chart);
    canvas->paragraph(canvas, text, chart->caption,
                      (struct font){SMALL_TYPE, DARK_GREY, .align = ALIGN_LEFT});
}
