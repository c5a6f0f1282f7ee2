/* PDF, through poppler. A page is drawn and then read like any picture, so a scan does as well. */
#include <poppler.h>
#include <string.h>

#include "base/loader.h"
#include "vision/decode/decoder.h"
#include "vision/report.h"

/* Those of GLib and cairo are found through poppler, which links to them. */
// clang-format off
#define POPPLER_FUNCTIONS(F) \
    F(g_bytes_new_static) F(g_object_unref) F(g_free) F(poppler_page_get_text) \
    F(g_log_set_writer_func) F(poppler_error_quark) F(poppler_document_new_from_bytes) \
    F(poppler_document_get_n_pages) F(poppler_document_get_page) F(poppler_page_get_size) \
    F(poppler_page_render) F(cairo_image_surface_create) F(cairo_image_surface_get_data) \
    F(cairo_surface_flush) F(cairo_surface_destroy) F(cairo_create) F(cairo_destroy) \
    F(cairo_scale) F(cairo_set_source_rgb) F(cairo_paint)
// clang-format on
DEFINE_LIBRARY(pdf, "libpoppler-glib.so.8", POPPLER_FUNCTIONS);

#define DAMAGED "the PDF is damaged or cut short"

static void load_pdf(void)
{
    const char *failure = library_load(&pdf_library);
    if (failure)
        give_up("%s", failure);
}

/* poppler draws what it can of a damaged page, and tells of the rest only in GLib's log. */
static GLogWriterOutput note_flaw(GLogLevelFlags level MAYBE_UNUSED, const GLogField *fields,
                                  gsize count, void *pages)
{
    for (const GLogField *field = fields; field < fields + count; field++)
        if (field->length < 0 && span_starts(span_of(field->value), "Syntax error"))
            ((struct pages *)pages)->notes.flawed = true;
    return G_LOG_WRITER_HANDLED;
}

static void open_pdf(struct pages *pages)
{
    pdf.g_log_set_writer_func(note_flaw, pages, NULL);
    GError *error = NULL;
    GBytes *bytes = pdf.g_bytes_new_static(pages->file.data, pages->file.length);
    PopplerDocument *document = pdf.poppler_document_new_from_bytes(bytes, NULL, &error);
    if (error && error->domain == pdf.poppler_error_quark() &&
        error->code == POPPLER_ERROR_ENCRYPTED)
        give_up("the PDF is encrypted; save a copy that needs no password");
    if (!document || pdf.poppler_document_get_n_pages(document) < 1)
        give_up(DAMAGED);
    pages->count = (unsigned)pdf.poppler_document_get_n_pages(document);
    pages->numbered = true;
    pages->state = document;
}

/* Pixels to a point. A4 gets 180 to the inch; a scan's page may claim any size at all. */
static double scale_for(double width, double height)
{
    enum { LEAST_PIXELS = 1500000, LONGEST_SIDE = 30000 };
    const double area = width * height, usual = 2.5;
    const double scale =
        sqrt(fmin(fmax(area * usual * usual, LEAST_PIXELS), WORKING_PIXELS) / area);
    return fmin(scale, LONGEST_SIDE / fmax(width, height));
}

/* Some variants draw nothing in the grid, so only the words about it tell. */
static const char *rule_named_on(PopplerPage *page)
{
    static const char *const rules[] = {"anti-knight", "antiknight", "anti-king",
                                        "antiking",    "disjoint",   "consecutive",
                                        "sandwich",    "skyscraper", "little killer"};
    char *text = pdf.poppler_page_get_text(page);
    const char *named = NULL;
    for (size_t i = 0; text && !named && i < COUNT_OF(rules); i++)
        named = strcasestr(text, rules[i]) ? rules[i] : NULL;
    pdf.g_free(text);
    return named;
}

static struct image draw_pdf(struct pages *pages, unsigned number)
{
    pages->notes.flawed = false;
    PopplerPage *page = pdf.poppler_document_get_page(pages->state, (int)number);
    double width = 0, height = 0;
    if (page)
        pdf.poppler_page_get_size(page, &width, &height);
    if (!(width >= 1 && height >= 1 && isfinite(width * height)))
        give_up(DAMAGED " at page %u", number + 1);
    const double scale = scale_for(width, height);
    const struct image image = image_create((int)ceil(width * scale), (int)ceil(height * scale), 1);

    cairo_surface_t *surface =
        pdf.cairo_image_surface_create(CAIRO_FORMAT_RGB24, image.width, image.height);
    const uint32_t *rgb = must_have(pdf.cairo_image_surface_get_data(surface));
    cairo_t *cairo = pdf.cairo_create(surface);
    pdf.cairo_set_source_rgb(cairo, 1, 1, 1);
    pdf.cairo_paint(cairo);
    pdf.cairo_scale(cairo, scale, scale);
    pdf.poppler_page_render(page, cairo);
    pdf.cairo_surface_flush(surface);
    uint8_t *restrict grey = image.pixels;
    for (int i = 0, count = image.width * image.height; i < count; i++)
        grey[i] = grey_for((uint8_t)(rgb[i] >> 16), (uint8_t)(rgb[i] >> 8), (uint8_t)rgb[i]);
    pdf.cairo_destroy(cairo);
    pdf.cairo_surface_destroy(surface);
    pages->notes.rule = pages->notes.rule ?: rule_named_on(page);
    pdf.g_object_unref(page);
    return image;
}

const struct decoder pdf_decoder = {load_pdf, open_pdf, draw_pdf};
