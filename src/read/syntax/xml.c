/* XML, through expat: OpenSudoku's `data` attributes, and any other puzzle or row in a value. */
#include <stdio.h>

#include "read/names.h"
#include "read/syntax/syntax.h"
#include "read/value.h"
#include "read/words.h"
#include "read/xml_library.h"

struct xml {
    XML_Parser parser; /* NULL between two roots */
    struct scanner *scanner;
    uint64_t first_line;
    XML_Index fed, parsed;        /* bytes given to expat, and those that it has made sense of */
    unsigned depth, answer_depth; /* the second is 0 outside an answer's element */
    struct text text;             /* since the last tag */
    const char *refusal;          /* why we have stopped expat, if we have */
    bool closed;
};

static enum beginning begins(const struct scanner *scanner, const struct line *line)
{
    (void)scanner;
    const struct span text = skip_chars(line->text, CHAR_SPACE);
    if (!span_starts(text, "<") || span_starts(text, "<!DOCTYPE html"))
        return BEGINS_NOT;
    /* Other tags, as <answer>, are as likely to stand about a grid in plain text. */
    static const char *const starts[] = {"<?xml",  "<!DOCTYPE ", "<opensudoku",
                                         "<game ", "<sudoku",    "<puzzles"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (span_is((struct span){text.data, MIN(text.length, strlen(starts[i]))}, starts[i]))
            return BEGINS_HERE;
    return BEGINS_NOT;
}

static uint64_t current_line(const struct xml *xml)
{
    return xml->first_line + expat.XML_GetCurrentLineNumber(xml->parser) - 1;
}

static void parse_value(struct parser *parser, const struct passage *passage)
{
    value_to_puzzle(passage->text, parser->options->box,
                    records_add(parser->out, passage->line, FORM_LINE), parser->out);
}

static void take_value(struct xml *xml, struct span name, struct span value, bool is_data)
{
    struct scanner *scanner = xml->scanner;
    struct records *out = &scanner->out->finished;
    const enum role role = meaning_of(name, scanner->options).role;
    if (xml->answer_depth || role == ROLE_ANSWER || role == ROLE_ID)
        return;
    const bool whole = is_data || find_puzzle_word(value).data;
    if (!whole && !holds_cells(value) && !(span_is(name, "row") && value.length))
        return;
    struct line_split split;
    if (!whole && !find_line_end(value) && split_line(value, &split) == LINE_OF_CELLS &&
        split_is_row(&split)) {
        row_from_split(grids_add_row(&scanner->grids, current_line(xml), out), &split);
        return;
    }
    grids_end(&scanner->grids, out);
    reading_add(scanner->out,
                (struct passage){parse_value, records_keep(out, value), .line = current_line(xml)});
}

static void note_progress(struct xml *xml)
{
    xml->parsed =
        expat.XML_GetCurrentByteIndex(xml->parser) + expat.XML_GetCurrentByteCount(xml->parser);
}

static void end_text(struct xml *xml, struct span element)
{
    take_value(xml, element, span_trim(text_span(&xml->text), " \t\r\n"), false);
    xml->text.length = 0;
    note_progress(xml);
}

static void refuse(struct xml *xml, const char *cause)
{
    xml->refusal = cause;
    (void)expat.XML_StopParser(xml->parser, XML_FALSE);
}

static void declare_entity(void *xml, ENTITY_PARAMETERS)
{
    refuse(xml, HAS_ENTITIES);
}

static void start_element(void *context, const char *qualified, const char **attributes)
{
    struct xml *xml = context;
    end_text(xml, span_of(""));
    if (++xml->depth > DEEPEST_ELEMENT)
        refuse(xml, TOO_DEEP);
    if (!xml->answer_depth &&
        meaning_of(local_name(qualified), xml->scanner->options).role == ROLE_ANSWER)
        xml->answer_depth = xml->depth;
    for (; *attributes; attributes += 2)
        take_value(xml, local_name(attributes[0]), span_of(attributes[1]),
                   strcmp(attributes[0], "data") == 0);
}

static void end_element(void *context, const char *qualified)
{
    struct xml *xml = context;
    const XML_Index tag_end = xml->parsed;
    end_text(xml, local_name(qualified));
    xml->parsed = MAX(xml->parsed, tag_end);
    xml->answer_depth = xml->answer_depth == xml->depth ? 0 : xml->answer_depth;
    xml->closed = --xml->depth == 0;
    if (xml->closed)
        (void)expat.XML_StopParser(xml->parser, XML_FALSE);
}

static void take_text(void *context, const char *text, int length)
{
    struct xml *xml = context;
    if (xml->text.length || span_trim((struct span){text, (size_t)length}, " \t\r\n").length)
        text_add_span(&xml->text, (struct span){text, (size_t)length});
    else
        note_progress(xml);
}

static const char *start_parser(struct xml *xml, struct scanner *scanner)
{
    const char *failure = library_load(&expat_library);
    /* The text is decoded already, and only its ASCII matters; in Latin-1 any byte is valid. */
    XML_Parser parser = failure ? NULL : expat.XML_ParserCreate("ISO-8859-1");
    if (!parser)
        return failure ? failure : "memory has run out";
    *xml = (struct xml){parser, scanner, scanner->cursor.line, .text = xml->text};
    expat.XML_SetUserData(parser, xml);
    expat.XML_SetElementHandler(parser, start_element, end_element);
    expat.XML_SetCharacterDataHandler(parser, take_text);
    expat.XML_SetEntityDeclHandler(parser, declare_entity);
    return NULL;
}

static void stop_parser(struct xml *xml)
{
    if (xml->parser)
        expat.XML_ParserFree(xml->parser);
    xml->parser = NULL;
}

static void advance(struct cursor *cursor, size_t length)
{
    const struct span passed = {cursor->rest.data, length};
    cursor->line += count_line_ends(passed);
    cursor->rest = span_after(cursor->rest, length);
}

/* What follows a fault is read as plain text, where a line may begin XML anew. */
static enum step give_up(struct xml *xml, const char *cause, struct scanner *scanner)
{
    char message[200];
    (void)snprintf(message, sizeof message, "the XML cannot be read: %s", cause);
    scanner_reject(scanner, scanner->cursor.line, FORM_LINE, message);
    stop_parser(xml);
    scanner->cursor.skipping = true;
    return STEP_ENDS;
}

static enum step step(struct scanner *scanner, void *state)
{
    enum { SLICE = 16 << 10 };
    struct xml *xml = state;
    struct cursor *cursor = &scanner->cursor;
    if (!xml->parser) {
        cursor->rest = skip_chars(cursor->rest, CHAR_SPACE);
        if (!span_starts(cursor->rest, "<"))
            return cursor->rest.length ? STEP_ENDS : STEP_TAKEN;
        const char *failure = start_parser(xml, scanner);
        if (failure)
            return give_up(xml, failure, scanner);
    }
    /* A slice must not end between a CR and its LF. */
    size_t length = MIN(cursor->rest.length, SLICE);
    length -= cursor->rest.data[length - 1] == '\r' &&
              (length > 1 || (cursor->rest.length == 1 && !cursor->final));
    if (length == 0)
        return STEP_NEEDS_MORE;
    const XML_Index before = xml->fed;
    xml->fed += (XML_Index)length;
    if (expat.XML_Parse(xml->parser, cursor->rest.data, (int)length, XML_FALSE) == XML_STATUS_OK) {
        advance(cursor, length);
        return xml->fed - xml->parsed > MAX_RECORD_BYTES ? give_up(xml, TOO_LONG, scanner)
                                                         : STEP_TAKEN;
    }
    const XML_Index reached =
        xml->closed ? xml->parsed : expat.XML_GetCurrentByteIndex(xml->parser);
    advance(cursor, (size_t)MIN(MAX(reached - before, 0), (XML_Index)length));
    if (xml->refusal)
        return give_up(xml, xml->refusal, scanner);
    if (!xml->closed)
        return give_up(xml, expat.XML_ErrorString(expat.XML_GetErrorCode(xml->parser)), scanner);
    stop_parser(xml);
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner, void *state)
{
    struct xml *xml = state;
    /* expat may hold back a token's end until it has much more, or is told that no more comes. */
    if (xml->parser)
        (void)expat.XML_Parse(xml->parser, "", 0, XML_TRUE);
    if (xml->parser && !xml->closed)
        scanner_reject(scanner, xml->first_line, FORM_LINE,
                       "the XML that starts here is never closed");
    grids_end(&scanner->grids, &scanner->out->finished);
    scanner->out->finished.failed |= xml->text.failed;
    stop_parser(xml);
    text_free(&xml->text);
}

const struct syntax xml_syntax = {sizeof(struct xml), begins, step, finish, .has_columns = false};
