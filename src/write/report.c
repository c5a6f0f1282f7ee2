#include "write/report.h"

#include <inttypes.h>

#include "write/formats.h"

const char *const format_names[] = {
    [FORMAT_AUTO] = "auto",   [FORMAT_GRID] = "grid", [FORMAT_LINE] = "line", [FORMAT_CSV] = "csv",
    [FORMAT_JSONL] = "jsonl", [FORMAT_HTML] = "html", [FORMAT_SVG] = "svg",   NULL,
};

enum format format_for_form(enum form form)
{
    return form == FORM_LINE ? FORMAT_LINE : form == FORM_TABLE ? FORMAT_CSV : FORMAT_GRID;
}

const char *format_extension(enum format format)
{
    return format <= FORMAT_LINE ? "txt" : format_names[format];
}

void report_begin(const struct report *report, struct text *out)
{
    if (report->format == FORMAT_CSV)
        write_csv_header(report, out);
}

void report_page(const struct report *report, const struct page *page, struct text *out)
{
    static void (*const writers[])(const struct report *, const struct page *, struct text *) = {
        [FORMAT_GRID] = write_grid_page,
        [FORMAT_LINE] = write_line_page,
        [FORMAT_CSV] = write_csv_page,
        [FORMAT_JSONL] = write_jsonl_page,
    };
    writers[report->format](report, page, out);
}

void write_tally(const struct tally *tally, struct text *out)
{
    text_format(out, "%" PRIu64 " puzzle%s", tally->records, tally->records == 1 ? "" : "s");
    char separator = ':';
    for (size_t status = 0; status < STATUS_PENDING; status++)
        if (tally->by_status[status]) {
            text_format(out, "%c %" PRIu64 " %s", separator, tally->by_status[status],
                        status_names[status].text);
            separator = ',';
        }
}

void report_end(const struct report *report, const struct tally *tally, struct text *out)
{
    if (report->format != FORMAT_GRID && report->format != FORMAT_LINE)
        return;
    const char *mark = report->format == FORMAT_LINE ? "# " : "";
    if (report->format == FORMAT_LINE || report->several) {
        text_format(out, "%sSummary: ", mark);
        write_tally(tally, out);
        text_add_char(out, '\n');
    }
    char *end = text_reserve(out, FIXED_BYTES);
    if (end)
        text_extend_to(out, put(put_seconds(put(put(end, mark), "Time: "), tally->time), " s\n"));
}
