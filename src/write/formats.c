/* The table of formats. */
#include "write/format.h"

const struct format format_auto = {.name = "auto", .plain = true};

extern const struct format format_jsonl, format_json, format_html, format_svg, format_png,
    format_pdf, format_xlsx;

const struct format *const formats[] = {
    &format_auto, &format_grid, &format_line, &format_csv, &format_jsonl, &format_json,
    &format_xlsx, &format_html, &format_svg,  &format_png, &format_pdf,   NULL,
};

const struct format *format_for_form(const struct format *format, enum form form)
{
    static const struct format *const suited[] = {[FORM_GRID] = &format_grid,
                                                  [FORM_LINE] = &format_line,
                                                  [FORM_TABLE] = &format_csv,
                                                  [FORM_OBJECT] = &format_jsonl};
    return format == &format_auto ? suited[form] : format;
}

const struct format *format_for_medium(enum medium medium)
{
    static const struct format *const suited[] = {[MEDIUM_WORKBOOK] = &format_xlsx,
                                                  [MEDIUM_PICTURE] = &format_png,
                                                  [MEDIUM_PDF] = &format_pdf};
    const struct format *format = suited[medium];
    return format && !format->prepare() ? format : NULL;
}
