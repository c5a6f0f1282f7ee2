#include "draw/svg.h"

#include <math.h>
#include <stdio.h>

#include "base/escape.h"
#include "draw/spread.h"
#include "draw/wrap.h"

static struct svg *svg_of(struct canvas *canvas)
{
    return (struct svg *)canvas;
}

/* So that %g prints two decimals at most. */
static double rounded(double length)
{
    return round(length * 100) / 100;
}

/* An empty style ends the group, and starts none. */
static void use_style(struct svg *svg, const char *style)
{
    if (strcmp(style, svg->style) == 0)
        return;
    text_add(svg->out, svg->style[0] ? "</g>" : "");
    if (style[0])
        text_format(svg->out, "<g %s>", style);
    (void)snprintf(svg->style, sizeof svg->style, "%s", style);
}

static void use_pen(struct svg *svg, struct pen pen)
{
    char style[sizeof svg->style], fill[12] = "none", dash[48] = "";
    if (pen.filled)
        (void)snprintf(fill, sizeof fill, "#%06x", pen.fill);
    if (pen.dash > 0)
        (void)snprintf(dash, sizeof dash, " stroke-dasharray=\"%g\"", rounded(pen.dash));
    (void)snprintf(style, sizeof style, "fill=\"%s\" stroke=\"#%06x\" stroke-width=\"%g\"%s", fill,
                   pen.stroke, rounded(pen.width),
                   pen.dash > 0 ? dash
                   : pen.round  ? " stroke-linecap=\"round\" stroke-linejoin=\"round\""
                                : " stroke-linecap=\"square\"");
    use_style(svg, style);
}

static void write_text(struct svg *svg, struct point baseline, struct span text, struct font font)
{
    static const char *const anchors[] = {
        [ALIGN_CENTRE] = "middle", [ALIGN_LEFT] = "start", [ALIGN_RIGHT] = "end"};
    char style[sizeof svg->style];
    (void)snprintf(style, sizeof style,
                   "class=\"%s\" font-size=\"%g\" fill=\"#%06x\" text-anchor=\"%s\"%s",
                   font.role ? font.role : "text", rounded(font.size), font.colour,
                   anchors[font.align], font.bold ? " font-weight=\"bold\"" : "");
    use_style(svg, style);
    svg->canvas.has_tiny_type |= font.size < LEAST_TYPE;
    text_format(svg->out, "<text x=\"%g\" y=\"%g\">", rounded(baseline.x), rounded(baseline.y));
    escape_markup(svg->out, text);
    text_add(svg->out, "</text>");
}

static void draw_path(struct canvas *canvas, const struct point *points, size_t count,
                      struct pen pen)
{
    struct svg *svg = svg_of(canvas);
    use_pen(svg, pen);
    text_add(svg->out, "<path d=\"");
    for (size_t i = 0; i < count; i++)
        text_format(svg->out, "%c%g %g", i ? 'L' : 'M', rounded(points[i].x), rounded(points[i].y));
    text_add(svg->out, pen.closed ? "z\"/>" : "\"/>");
}

static void draw_circle(struct canvas *canvas, struct point centre, double radius, struct pen pen)
{
    struct svg *svg = svg_of(canvas);
    use_pen(svg, pen);
    text_format(svg->out, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"/>", rounded(centre.x),
                rounded(centre.y), rounded(radius));
}

static void draw_label(struct canvas *canvas, struct point at, const char *text, struct font font)
{
    at.y += font.size * DIGIT_HEIGHT / 2;
    write_text(svg_of(canvas), at, span_of(text), font);
}

static void draw_paragraph(struct canvas *canvas, struct box box, const char *text,
                           struct font font)
{
    const double width = font.bold ? box.width / BOLD_WIDENING : box.width;
    while (font.size > TINIEST_TYPE &&
           count_lines(text, width / font.size) * font.size * LEADING > box.height + 0.01)
        font.size = smaller_type(font.size);
    struct point baseline = {box.x + share_before(font.align) * box.width,
                             first_baseline(box, font, count_lines(text, width / font.size))};
    for (struct span rest = span_of(text); rest.length;) {
        const struct span line = wrap_line(&rest, width / font.size);
        const bool cut = rest.length && baseline.y + font.size * LEADING > box.y + box.height;
        write_text(svg_of(canvas), baseline, cut ? span_of("\u2026") : line, font);
        canvas->cut_short |= cut;
        if (cut)
            break;
        baseline.y += font.size * LEADING;
    }
}

/* The first page needs no group to move it. */
static void end_page(struct svg *svg)
{
    use_style(svg, "");
    text_add(svg->out, svg->pages_begun > 1 ? "</g>" : "");
}

static void start_page(struct canvas *canvas)
{
    struct svg *svg = svg_of(canvas);
    end_page(svg);
    const struct point corner = spread_corner(svg->page, svg->pages_begun);
    if (svg->pages_begun++)
        text_format(svg->out, "\n<g transform=\"translate(%g %g)\">", rounded(corner.x),
                    rounded(corner.y));
    canvas_box(canvas, (struct box){0, 0, svg->page.width, svg->page.height}, filled_with(WHITE));
}

void svg_begin(struct svg *svg, struct extent page, size_t pages, struct text *out)
{
    *svg = (struct svg){{.page = start_page,
                         .path = draw_path,
                         .circle = draw_circle,
                         .label = draw_label,
                         .paragraph = draw_paragraph},
                        .out = out,
                        .page = page};
    const struct extent all = spread_extent(page, pages);
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%g\" height=\"%g\" "
                "viewBox=\"0 0 %g %g\" font-family=\"sans-serif\">",
                rounded(all.width), rounded(all.height), rounded(all.width), rounded(all.height));
    if (pages > 1)
        canvas_box(&svg->canvas, (struct box){0, 0, all.width, all.height}, filled_with(PALE));
}

void svg_end(struct svg *svg)
{
    end_page(svg);
    text_add(svg->out, "</svg>");
}
