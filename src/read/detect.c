#include "read/detect.h"

#include "read/tree/skim.h"
#include "read/words.h"

static const struct syntax auto_syntax = {.name = "auto"};

const struct syntax *const syntax_choices[] = {
    &auto_syntax, &text_syntax, &table_syntax, &sheet_syntax, &json_syntax, &xml_syntax, NULL,
};

/* The first that recognises a document gets it, and text gets any other. */
static const struct syntax *const syntaxes[] = {
    &picture_syntax, &xml_syntax, &json_syntax, &table_syntax, &sheet_syntax,
};

/* These are the syntaxes with names for their fields, which start with a line of their own. */
static enum verdict find_start(const struct syntax *syntax, struct head *head)
{
    enum { MOST_TITLES = 20 };
    struct cursor cursor = {head->text, .final = head->whole};
    for (int titles = 0; titles <= MOST_TITLES;) {
        struct head here = *head;
        if (!cursor_line(&cursor, &here.line))
            return VERDICT_NEEDS_MORE;
        here.text = cursor.rest;
        const struct span line = skip_chars(here.line, CHAR_SPACE);
        const enum verdict verdict = line.length ? syntax->recognises(&here) : VERDICT_NO;
        if (verdict == VERDICT_YES)
            *head = here;
        const bool is_title = line.length && !is_comment(line);
        if (verdict != VERDICT_NO || span_end(line) == span_end(cursor.rest) ||
            (is_title &&
             (line.length > MAX_RECORD_BYTES || literal_start(line) || has_any_puzzle(line))))
            return verdict;
        titles += is_title;
        cursor_pass_line(&cursor, span_end(line));
        if (cursor.after_cr && !head->whole)
            return VERDICT_NEEDS_MORE;
    }
    return VERDICT_NO;
}

const struct syntax *detect_syntax(struct head *head)
{
    const struct syntax *chosen = head->options->syntax;
    if (chosen == &auto_syntax || head->medium != MEDIUM_TEXT)
        chosen = NULL;
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++) {
        const struct syntax *syntax = syntaxes[i];
        if (!(syntax->media >> head->medium & 1) || (chosen && syntax != chosen))
            continue;
        const enum verdict verdict =
            syntax->has_columns ? find_start(syntax, head) : syntax->recognises(head);
        if (verdict != VERDICT_NO)
            return verdict == VERDICT_YES ? syntax : NULL;
    }
    return chosen ? chosen : &text_syntax;
}
