/* Links to f-puzzles and SudokuPad, and the payloads of such links alone. */
#include "read/notation/fpuzzles.h"
#include "read/notation/lzstring.h"
#include "read/notation/variant.h"

static bool skip(struct span *text, const char *prefix)
{
    if (!span_starts(*text, prefix))
        return false;
    *text = span_after(*text, strlen(prefix));
    return true;
}

/* What follows the first `mark`; its `data` is NULL if there is none. */
static struct span after(struct span text, const char *mark)
{
    const char *at = memmem(text.data, text.length, mark, strlen(mark));
    return at ? span_between(at + strlen(mark), span_end(text)) : (struct span){0};
}

/* The host of a link, which need not have its scheme; empty if the text is no link. */
static struct span host_of(struct span text)
{
    const bool scheme = skip(&text, "https://") || skip(&text, "http://");
    skip(&text, "www.");
    if (!scheme && !span_starts(text, "f-puzzles.com/") && !span_starts(text, "sudokupad.app/"))
        return (struct span){text.data, 0};
    return span_cut(&text, '/');
}

/* lz-string turns the start of every JSON object into "N4". */
static struct span find_payload(struct span text)
{
    static const char *const marks[] = {"?load=",    "&load=", "/fpuzzles",
                                        "=fpuzzles", "/fpuz",  "=fpuz"};
    enum { SHORTEST_BARE = 24 };
    const struct span host = host_of(text);
    if (!host.length) {
        const bool prefixed = skip(&text, "fpuzzles") || skip(&text, "fpuz");
        return span_starts(text, prefixed ? "N4" : "N4I") && text.length >= SHORTEST_BARE
                   ? text
                   : (struct span){0};
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const struct span payload = after(text, marks[i]);
        if (payload.data && (span_starts(payload, "N4") || span_is(host, "f-puzzles.com")))
            return payload;
    }
    return (struct span){0};
}

bool is_fpuzzles_link(struct span text)
{
    return find_payload(text).data != NULL;
}

void read_fpuzzles_link(struct span text, struct record *record, struct records *records)
{
    static const char *const causes[] = {
        [UNPACKING_DAMAGED] = "the f-puzzles link is damaged or cut short",
        [UNPACKING_TOO_LONG] = "the f-puzzles link unpacks to more than 1 MiB",
        [UNPACKING_NO_MEMORY] = "out of memory",
    };
    struct text json = {0};
    const enum unpacking outcome = lzstring_unpack(find_payload(text), MAX_FPUZZLES_BYTES, &json);
    records->failed |= outcome == UNPACKING_NO_MEMORY;
    if (outcome == UNPACKED)
        read_fpuzzles_json(text_span(&json), record, records);
    else
        record_reject(record, record->origin.line, "%s", causes[outcome]);
    text_free(&json);
}

/* Why a link cannot be read; NULL if it is none that we know. */
static const char *cause_of_refusal(struct span text)
{
    static const char *const drawn[] = {"sclN4", "ctcN4"};
    const struct span host = host_of(text);
    const bool sudokupad = span_ends(host, "sudokupad.app") ||
                           span_ends(host, "crackingthecryptic.com") ||
                           span_ends(host, "sudokupad.svencodes.com");
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        if (sudokupad ? span_has(text, drawn[i]) : span_starts(text, drawn[i]))
            return "SudokuPad's scl and ctc links hold shapes and prose, not rules; use the "
                   "puzzle's f-puzzles link";
    if (span_ends(host, "sudokumaker.app"))
        return "SudokuMaker links are not read, since their rules may be programs; use the "
               "puzzle's f-puzzles link";
    if (sudokupad || span_is(host, "f-puzzles.com") || span_is(host, "tinyurl.com"))
        return "a short link holds no puzzle, only its name on a server; use the long f-puzzles "
               "link";
    return NULL;
}

bool is_opaque_link(struct span text)
{
    return cause_of_refusal(text) &&
           span_word(&(struct span){text.data, text.length}, " \t,;").length == text.length;
}

void read_opaque_link(struct span text, struct record *record, struct records *records MAYBE_UNUSED)
{
    record_reject(record, record->origin.line, "%s", cause_of_refusal(text));
}
