/* The formats for programs, `csv` and `jsonl`: the same fields in two syntaxes. */
#include "base/escape.h"
#include "write/formats.h"

/* Being inlined with a constant `json`, each function below becomes plain copying. */
#define KEY(name) (json ? ",\"" name "\":" : ",")
#define NOTHING (json ? "null" : "")
#define QUOTE (json ? "\"" : "")

enum { MOST_BYTES = 2 * MAX_CELLS + FIXED_BYTES };

/* Returns where to go on, with room reserved anew; NULL if memory has run out. */
ALWAYS_INLINE char *put_text(bool json, struct text *out, char *end, struct span text)
{
    if (!text.data)
        return put(end, NOTHING);
    text_extend_to(out, end);
    (json ? escape_json : escape_csv)(out, text);
    return text_reserve(out, MOST_BYTES);
}

ALWAYS_INLINE char *put_grid(bool json, char *end, const struct record *record,
                             const uint8_t *cells)
{
    return cells ? put(put_cells(put(end, QUOTE), record, cells), QUOTE) : put(end, NOTHING);
}

ALWAYS_INLINE char *put_search(bool json, char *end, const struct record *record)
{
    end = put_number(put(end, KEY("solutions")), record->result.solutions);
    end = put(end, KEY("complete"));
    end = record->result.complete ? put(end, "true") : put(end, "false");
    end = put_number(put(end, KEY("guesses")), record->result.guesses);
    return put_seconds(put(end, KEY("seconds")), record->result.time);
}

static char *put_rating(bool json, char *end, const struct rating *rated)
{
    if (!rated)
        return put(end, json ? ",\"rating\":null,\"level\":null,\"technique\":null,\"minimal\":"
                               "null,\"estimate\":null"
                             : ",,,,,");
    const struct rating rating = *rated;
    end = put_number(put(put_number(put(end, KEY("rating")), rating.tenths / 10), "."),
                     rating.tenths % 10);
    end = put(put(put(put(end, KEY("level")), QUOTE), level_names[level_of(rating)]), QUOTE);
    end = put(put(put(put(end, KEY("technique")), QUOTE), rating.technique), QUOTE);
    end = put(put(end, KEY("minimal")), rating.minimal ? "true" : "false");
    return put(put(end, KEY("estimate")), rating.estimate ? "true" : "false");
}

ALWAYS_INLINE void write_record(bool json, const struct report *report, const struct page *page,
                                size_t i, struct text *out)
{
    const struct record *record = &page->records[i];
    char *end = text_reserve(out, MOST_BYTES);
    if (!end)
        return;
    end = put_number(put(end, json ? "{\"index\":" : ""), page->first_index + i);
    end = put_number(put(end, KEY("line")), record->origin.line);
    if (!(end = put_text(json, out, put(end, KEY("id")), record->origin.id)))
        return;
    end = put_grid(json, put(end, KEY("puzzle")), record, record->puzzle.cells);
    end = put_grid(json, put(end, KEY("solution")), record,
                   shows_solution(report, record) ? record->result.solution : NULL);
    end = put(put_status(put(put(end, KEY("status")), QUOTE), record->result.status), QUOTE);
    const struct span message =
        record->result.message ? span_of(record->result.message) : (struct span){0};
    if (!(end = put_text(json, out, put(end, KEY("message")), message)))
        return;
    end = put_search(json, end, record);
    if (report->rated)
        end = put_rating(json, end, record->result.rating);
    if (report->several_files &&
        !(end = put_text(json, out, put(end, KEY("file")), span_of(page->file))))
        return;
    text_extend_to(out, put(end, json ? "}\n" : "\r\n"));
}

void write_csv_header(const struct report *report, struct text *out)
{
    text_add(out,
             "index,line,id,puzzle,solution,status,message,solutions,complete,guesses,seconds");
    text_add(out, report->rated ? ",rating,level,technique,minimal,estimate" : "");
    text_add(out, report->several_files ? ",file\r\n" : "\r\n");
}

void write_csv_page(const struct report *report, const struct page *page, struct text *out)
{
    for (size_t i = 0; i < page->count; i++)
        write_record(false, report, page, i, out);
}

void write_jsonl_page(const struct report *report, const struct page *page, struct text *out)
{
    for (size_t i = 0; i < page->count; i++)
        write_record(true, report, page, i, out);
}
