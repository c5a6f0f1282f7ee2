#include "draw/press.h"

#ifdef HAVE_PANGO

#include <cairo-pdf.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "base/loader.h"
#include "draw/spread.h"

// clang-format off
#define PRESS_FUNCTIONS(F) \
    F(cairo_arc) F(cairo_close_path) F(cairo_create) F(cairo_destroy) F(cairo_fill_preserve) \
    F(cairo_identity_matrix) F(cairo_image_surface_create) F(cairo_line_to) F(cairo_move_to) \
    F(cairo_new_path) F(cairo_paint) F(cairo_pdf_surface_create_for_stream) \
    F(cairo_pdf_surface_set_metadata) F(cairo_scale) F(cairo_select_font_face) F(cairo_set_dash) \
    F(cairo_set_font_options) F(cairo_set_font_size) F(cairo_set_line_cap) F(cairo_set_line_join) \
    F(cairo_set_line_width) F(cairo_set_source_rgb) F(cairo_show_page) F(cairo_show_text) \
    F(cairo_status) F(cairo_status_to_string) F(cairo_stroke) F(cairo_surface_destroy) \
    F(cairo_surface_finish) F(cairo_surface_status) F(cairo_surface_write_to_png_stream) \
    F(cairo_text_extents) F(cairo_translate) \
    F(cairo_font_options_create) F(cairo_font_options_destroy) F(cairo_font_options_set_antialias) \
    F(cairo_font_options_set_hint_metrics) F(cairo_font_options_set_hint_style) \
    F(pango_cairo_context_set_font_options) F(pango_cairo_font_map_new) F(pango_cairo_show_layout) \
    F(pango_context_set_round_glyph_positions) F(pango_font_description_free) \
    F(pango_font_description_from_string) F(pango_font_description_set_absolute_size) \
    F(pango_font_map_create_context) F(pango_layout_get_baseline) \
    F(pango_layout_get_unknown_glyphs_count) F(pango_layout_new) \
    F(pango_layout_get_line_count) F(pango_layout_set_alignment) \
    F(pango_layout_set_font_description) F(pango_layout_set_text) \
    F(pango_layout_set_width) F(pango_layout_set_wrap) F(pango_layout_get_size) \
    F(pango_layout_xy_to_index) F(g_object_unref)
// clang-format on

/* It brings cairo, pango and GObject with it. */
DEFINE_LIBRARY(lib, "libpangocairo-1.0.so.0", PRESS_FUNCTIONS);

/* The longer side of a page in a PNG: A4 at 150 dots to the inch. */
#define PAGE_PIXELS 1754.0

struct press {
    struct canvas canvas;
    const struct press_run *run;
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoLayout *layout;
    double scale;
    size_t pages_begun;
    struct font label_font; /* the one that cairo has now */
};

static struct press *press_of(struct canvas *canvas)
{
    return (struct press *)canvas;
}

static void use_colour(cairo_t *cairo, colour rgb)
{
    lib.cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                             (rgb & 0xff) / 255.0);
}

static void paint_path(cairo_t *cairo, struct pen pen)
{
    if (pen.closed)
        lib.cairo_close_path(cairo);
    if (pen.filled) {
        use_colour(cairo, pen.fill);
        lib.cairo_fill_preserve(cairo);
    }
    if (pen.width <= 0)
        return;
    use_colour(cairo, pen.stroke);
    lib.cairo_set_line_width(cairo, pen.width);
    lib.cairo_set_dash(cairo, &pen.dash, pen.dash > 0, 0);
    lib.cairo_set_line_join(cairo, pen.round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
    lib.cairo_set_line_cap(cairo, pen.dash > 0 ? CAIRO_LINE_CAP_BUTT
                                  : pen.round  ? CAIRO_LINE_CAP_ROUND
                                               : CAIRO_LINE_CAP_SQUARE);
    lib.cairo_stroke(cairo);
}

static void draw_path(struct canvas *canvas, const struct point *points, size_t count,
                      struct pen pen)
{
    cairo_t *cairo = press_of(canvas)->cairo;
    lib.cairo_new_path(cairo);
    for (size_t i = 0; i < count; i++)
        lib.cairo_line_to(cairo, points[i].x, points[i].y);
    paint_path(cairo, pen);
}

static void draw_circle(struct canvas *canvas, struct point centre, double radius, struct pen pen)
{
    cairo_t *cairo = press_of(canvas)->cairo;
    lib.cairo_new_path(cairo);
    lib.cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * M_PI);
    paint_path(cairo, pen);
}

/* A book is mostly single digits, which need none of pango's shaping. */
static void draw_label(struct canvas *canvas, struct point at, const char *text, struct font font)
{
    struct press *press = press_of(canvas);
    if (font.size != press->label_font.size || font.bold != press->label_font.bold) {
        lib.cairo_select_font_face(press->cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                                   font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
        lib.cairo_set_font_size(press->cairo, font.size);
        press->label_font = font;
    }
    canvas->has_tiny_type |= font.size < LEAST_TYPE;
    cairo_text_extents_t extents;
    lib.cairo_text_extents(press->cairo, text, &extents);
    use_colour(press->cairo, font.colour);
    lib.cairo_move_to(press->cairo, at.x - share_before(font.align) * extents.x_advance,
                      at.y + font.size * DIGIT_HEIGHT / 2);
    lib.cairo_show_text(press->cairo, text);
}

static void use_font(PangoLayout *layout, struct font font)
{
    PangoFontDescription *description =
        lib.pango_font_description_from_string(font.bold ? "sans-serif bold" : "sans-serif");
    lib.pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
    lib.pango_layout_set_font_description(layout, description);
    lib.pango_font_description_free(description);
}

/* One line always fits, though some scripts' fonts are much taller than their size. */
static bool fits(PangoLayout *layout, double height)
{
    int needed;
    lib.pango_layout_get_size(layout, NULL, &needed);
    return lib.pango_layout_get_line_count(layout) == 1 || needed <= height * PANGO_SCALE;
}

/* Told a height, pango would drop whole paragraphs with no ellipsis, and not say so. */
static void cut_short(struct press *press, const char *text, struct point end)
{
    int index, trailing;
    lib.pango_layout_xy_to_index(press->layout, (int)(end.x * PANGO_SCALE),
                                 (int)(end.y * PANGO_SCALE), &index, &trailing);
    struct text kept = {0};
    text_format(&kept, "%.*s\u2026", index, text);
    lib.pango_layout_set_text(press->layout, text_string(&kept), -1);
    press->run->out->failed |= kept.failed;
    press->canvas.cut_short = true;
    text_free(&kept);
}

static void draw_paragraph(struct canvas *canvas, struct box box, const char *text,
                           struct font font)
{
    static const PangoAlignment alignments[] = {[ALIGN_CENTRE] = PANGO_ALIGN_CENTER,
                                                [ALIGN_LEFT] = PANGO_ALIGN_LEFT,
                                                [ALIGN_RIGHT] = PANGO_ALIGN_RIGHT};
    struct press *press = press_of(canvas);
    PangoLayout *layout = press->layout;
    lib.pango_layout_set_text(layout, text, -1);
    lib.pango_layout_set_alignment(layout, alignments[font.align]);
    lib.pango_layout_set_width(layout, (int)(box.width * PANGO_SCALE));
    for (use_font(layout, font); font.size > TINIEST_TYPE && !fits(layout, box.height);
         use_font(layout, font))
        font.size = smaller_type(font.size);
    if (!fits(layout, box.height))
        cut_short(press, text,
                  (struct point){box.width - 2 * font.size, box.height - font.size * LEADING});
    canvas->has_tiny_type |= font.size < LEAST_TYPE;
    canvas->lacks_font |= lib.pango_layout_get_unknown_glyphs_count(layout) > 0;
    use_colour(press->cairo, font.colour);
    const double baseline = (double)lib.pango_layout_get_baseline(layout) / PANGO_SCALE;
    const unsigned lines = (unsigned)lib.pango_layout_get_line_count(layout);
    lib.cairo_move_to(press->cairo, box.x, first_baseline(box, font, lines) - baseline);
    lib.pango_cairo_show_layout(press->cairo, layout);
}

static void start_page(struct canvas *canvas)
{
    struct press *press = press_of(canvas);
    const struct extent page = press->run->page;
    if (press->run->format == PRESS_PNG) {
        const struct point corner = spread_corner(page, press->pages_begun);
        lib.cairo_identity_matrix(press->cairo);
        lib.cairo_scale(press->cairo, press->scale, press->scale);
        lib.cairo_translate(press->cairo, corner.x, corner.y);
        canvas_box(canvas, (struct box){0, 0, page.width, page.height}, filled_with(WHITE));
    } else if (press->pages_begun) {
        lib.cairo_show_page(press->cairo);
    }
    press->pages_begun++;
}

static cairo_status_t append(void *context, const unsigned char *bytes, unsigned count)
{
    struct text *out = context;
    text_add_span(out, (struct span){(const char *)bytes, count});
    return out->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

/* cairo never returns NULL: an object that has failed ignores calls, and press_end() asks it. */
static void open_surface(struct press *press)
{
    const struct press_run *run = press->run;
    if (run->format == PRESS_PDF) {
        press->surface = lib.cairo_pdf_surface_create_for_stream(append, run->out, run->page.width,
                                                                 run->page.height);
        lib.cairo_pdf_surface_set_metadata(press->surface, CAIRO_PDF_METADATA_TITLE,
                                           run->title[0] ? run->title : "Sudoku");
        press->cairo = lib.cairo_create(press->surface);
        return;
    }
    const struct extent all = spread_extent(run->page, run->pages);
    press->scale = PAGE_PIXELS / fmax(run->page.width, run->page.height);
    press->surface = lib.cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(all.width * press->scale), (int)(all.height * press->scale));
    press->cairo = lib.cairo_create(press->surface);
    use_colour(press->cairo, run->pages > 1 ? PALE : WHITE);
    lib.cairo_paint(press->cairo);
}

/* Fonts of its own, so that books may be drawn at once; and none of a screen's hinting. */
static void open_fonts(struct press *press)
{
    cairo_font_options_t *options = lib.cairo_font_options_create();
    lib.cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    lib.cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    lib.cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    lib.cairo_set_font_options(press->cairo, options);

    PangoFontMap *fonts = lib.pango_cairo_font_map_new();
    PangoContext *context = lib.pango_font_map_create_context(fonts);
    lib.pango_cairo_context_set_font_options(context, options);
    lib.pango_context_set_round_glyph_positions(context, FALSE);
    press->layout = lib.pango_layout_new(context);
    lib.pango_layout_set_wrap(press->layout, PANGO_WRAP_WORD_CHAR);
    lib.g_object_unref(context);
    lib.g_object_unref(fonts);
    lib.cairo_font_options_destroy(options);
}

const char *press_load(void)
{
    return library_load(&lib_library);
}

struct canvas *press_begin(const struct press_run *run)
{
    struct press *press = malloc(sizeof *press);
    if (!press)
        return NULL;
    *press = (struct press){{.page = start_page,
                             .path = draw_path,
                             .circle = draw_circle,
                             .label = draw_label,
                             .paragraph = draw_paragraph},
                            .run = run};
    open_surface(press);
    open_fonts(press);
    return &press->canvas;
}

const char *press_end(struct canvas *canvas)
{
    struct press *press = press_of(canvas);
    cairo_status_t status = lib.cairo_status(press->cairo);
    if (!status && press->run->format == PRESS_PNG)
        status = lib.cairo_surface_write_to_png_stream(press->surface, append, press->run->out);
    lib.cairo_destroy(press->cairo);
    lib.cairo_surface_finish(press->surface);
    if (!status)
        status = lib.cairo_surface_status(press->surface);
    lib.cairo_surface_destroy(press->surface);
    lib.g_object_unref(press->layout);
    free(press);
    return status ? lib.cairo_status_to_string(status) : NULL;
}

#else

const char *press_load(void)
{
    return "this sudokud was built without cairo and pango, which pdf and png need; html and svg "
           "work";
}

struct canvas *press_begin(const struct press_run *run)
{
    (void)run;
    return NULL;
}

const char *press_end(struct canvas *canvas)
{
    (void)canvas;
    return press_load();
}

#endif
