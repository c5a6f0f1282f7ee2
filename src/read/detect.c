#include "read/detect.h"

#include "read/syntax/sheet_head.h"
#include "read/tree/skim.h"
#include "read/words.h"

static const struct syntax auto_syntax = {.name = "auto"};

const struct syntax *const syntax_choices[] = {
    &auto_syntax, &text_syntax, &table_syntax, &sheet_syntax, &json_syntax, &xml_syntax, NULL,
};

/* The first that recognises a document gets it, and text gets any other. */
static const struct syntax *const syntaxes[] = {
    &xml_syntax, &json_syntax, &table_syntax, &sheet_syntax, &workbook_syntax, &picture_syntax,
};

/* Asks either the syntaxes that have columns, or the others. `chosen` leaves only that one. */
static enum verdict ask(bool with_columns, const struct head *head, const struct syntax *chosen,
                        const struct syntax **found)
{
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++) {
        const struct syntax *syntax = *found = syntaxes[i];
        const bool may_be = syntax->has_columns == with_columns &&
                            syntax->media >> head->medium & 1 && (!chosen || syntax == chosen);
        const enum verdict verdict = may_be ? syntax->recognises(head) : VERDICT_NO;
        if (verdict != VERDICT_NO)
            return verdict;
    }
    return VERDICT_NO;
}

/* A table, JSON and XML start with a line of their own, which titles and comments may precede. */
static enum verdict find_start(struct head *head, const struct syntax *chosen,
                               const struct syntax **found)
{
    enum { MOST_TITLES = 20 };
    struct cursor cursor = {head->text, .final = head->whole};
    for (int titles = 0; titles <= MOST_TITLES;) {
        struct head here = *head;
        if (!cursor_line(&cursor, &here.line))
            return VERDICT_NEEDS_MORE;
        here.text = cursor.rest;
        const struct span line = skip_chars(here.line, CHAR_SPACE);
        const enum verdict verdict = line.length ? ask(true, &here, chosen, found) : VERDICT_NO;
        if (verdict == VERDICT_YES)
            *head = here;
        const bool is_title = line.length && !is_comment(line);
        if (verdict != VERDICT_NO || span_end(line) == span_end(cursor.rest) ||
            (is_title && (literal_start(line) || has_any_puzzle(line) || is_row_of_grid(line))))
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
    const bool is_text = head->medium == MEDIUM_TEXT;
    const struct syntax *found, *setting = head->options->syntax,
                                *chosen = is_text && setting != &auto_syntax ? setting : NULL;
    enum verdict verdict = is_text ? find_start(head, chosen, &found) : VERDICT_NO;
    if (verdict == VERDICT_NO)
        verdict = ask(false, head, chosen, &found);
    if (verdict == VERDICT_NO)
        return chosen ? chosen : &text_syntax;
    return verdict == VERDICT_YES ? found : NULL;
}
