/*
 * XML, through expat. An element's attributes and the texts of its children are its fields, and one
 * that has a puzzle among them is an entry. Elements that are cells or rows add to their parent's
 * text instead, which thus becomes a drawing.
 */
#include <stdio.h>

#include "read/notation/value.h"
#include "read/syntax/syntax.h"
#include "read/tree/parse.h"
#include "read/words.h"
#include "read/xml_library.h"

struct field {
    size_t name, value; /* in `strings`, each with a NUL after it */
    uint64_t line;
    bool is_puzzle;
    bool is_nameless_puzzle; /* with blanks, and no role */
};

struct open_element {
    size_t first_field, first_child; /* its attributes come before the fields of its children */
    size_t text;                     /* where its own starts */
    uint64_t line;                   /* of that text */
    bool in_answer;                  /* so all within it is one text */
    bool has_puzzle, has_odd_cells;
};

enum { MOST_FIELDS = 1024 };

struct xml {
    XML_Parser expat; /* NULL between two roots */
    struct scanner *scanner;
    uint64_t first_line;
    XML_Index fed, passed; /* bytes given to expat, and those that the cursor has passed */
    XML_Index root_end;    /* 0 until the root has ended */
    const char *refusal;   /* why we have stopped expat, if we have */
    bool had_fault;

    struct text text, strings;
    struct tree tree;
    size_t depth, field_count;
    struct open_element open[DEEPEST_ELEMENT + 1];
    struct field fields[MOST_FIELDS];
};

/* ---- Fields ---- */

static struct span string_at(const struct xml *xml, size_t offset)
{
    return span_of(xml->strings.failed ? "" : xml->strings.data + offset);
}

static void drop_fields(struct xml *xml, size_t first)
{
    if (first < xml->field_count)
        xml->strings.length = xml->fields[first].name;
    xml->field_count = MIN(first, xml->field_count);
}

/* Makes a record of the fields from `first` on, and drops them. */
static void take_entry(struct xml *xml, size_t first)
{
    struct reading *reading = xml->scanner->out;
    const struct entry_reader entries = {xml->scanner->options, &reading->grading,
                                         .out = &reading->finished};
    struct tree *tree = &xml->tree;
    tree_start(tree, xml->fields[first].line);
    if (tree_open(tree, NODE_OBJECT)) {
        for (const struct field *field = xml->fields + first;
             field < xml->fields + xml->field_count; field++) {
            tree->key = records_keep(entries.out, string_at(xml, field->name));
            tree->line = field->line;
            tree_add(tree, NODE_STRING, records_keep(entries.out, string_at(xml, field->value)));
        }
        tree_close(tree);
    }
    if (!(entries.out->failed |= tree->failed)) {
        const struct roles roles = roles_of(tree->nodes, entries.options, entries.out);
        read_entry(&entries, tree->nodes, &roles, FORM_LINE);
    }
    drop_fields(xml, first);
}

static size_t add_string(struct xml *xml, struct span string)
{
    const size_t offset = xml->strings.length;
    text_add_span(&xml->strings, string);
    text_add_char(&xml->strings, '\0');
    return offset;
}

/* Where an element lists many puzzles, a name that comes again starts the next entry. So does a
 * second puzzle, as in <easy>...</easy><hard>...</hard>. */
static void end_entry_before(struct xml *xml, struct open_element *element, struct span name,
                             bool is_nameless_puzzle)
{
    size_t twin = element->first_child;
    while (twin < xml->field_count && !span_equals(string_at(xml, xml->fields[twin].name), name) &&
           !(is_nameless_puzzle && xml->fields[twin].is_nameless_puzzle))
        twin++;
    const bool full = xml->field_count == MOST_FIELDS || xml->strings.length > MAX_RECORD_BYTES;
    if (twin == xml->field_count && !full)
        return;
    size_t first = full ? element->first_child : twin;
    for (size_t i = element->first_child; i < first; i++)
        first = xml->fields[i].is_puzzle ? i : first;
    bool has_puzzle = false;
    for (size_t i = first; i < xml->field_count; i++)
        has_puzzle |= xml->fields[i].is_puzzle;
    if (has_puzzle) {
        take_entry(xml, first);
        element->has_puzzle = false;
    }
    drop_fields(xml, has_puzzle ? element->first_child : first);
}

static void add_field(struct xml *xml, struct span name, struct span value, uint64_t line,
                      bool is_attribute)
{
    struct open_element *element = &xml->open[xml->depth];
    const enum role role = role_of_name(name, xml->scanner->options);
    const struct tree_node node = {.text = value, .size = 1, .kind = NODE_STRING};
    const enum holding holding = role == ROLE_NONE || role == ROLE_PUZZLE
                                     ? probe_value(&node, &xml->scanner->out->finished).holding
                                     : HOLDS_NOTHING;
    const bool is_puzzle = holding || (role == ROLE_PUZZLE && !is_attribute),
               is_nameless = holding > HOLDS_FULL_GRID && role == ROLE_NONE;
    if (!is_attribute)
        end_entry_before(xml, element, name, is_nameless);
    if (xml->field_count == MOST_FIELDS) {
        xml->refusal = is_puzzle ? "an element has over a thousand fields" : xml->refusal;
        return;
    }
    const size_t name_at = add_string(xml, name);
    xml->fields[xml->field_count++] =
        (struct field){name_at, add_string(xml, value), line, is_puzzle, is_nameless};
    element->has_puzzle |= is_puzzle;
}

/* ---- expat's events ---- */

static uint64_t current_line(const struct xml *xml)
{
    return xml->first_line + expat.XML_GetCurrentLineNumber(xml->expat) - 1;
}

static void refuse(struct xml *xml, const char *cause)
{
    xml->refusal = cause;
    (void)expat.XML_StopParser(xml->expat, XML_FALSE);
}

static void declare_entity(void *xml, ENTITY_PARAMETERS)
{
    refuse(xml, HAS_ENTITIES);
}

static void start_element(void *context, const char *qualified, const char **attributes)
{
    struct xml *xml = context;
    const bool too_long = expat.XML_GetCurrentByteCount(xml->expat) > MAX_RECORD_BYTES;
    if (xml->refusal || too_long || xml->depth == DEEPEST_ELEMENT) {
        refuse(xml, xml->refusal ? xml->refusal : too_long ? TOO_LONG : TOO_DEEP);
        return;
    }
    const struct span name = local_name(qualified);
    const enum role role = role_of_name(name, xml->scanner->options);
    const bool in_answer =
        xml->open[xml->depth].in_answer || role == ROLE_ANSWER || role == ROLE_REFERENCE;
    struct open_element *element = &xml->open[++xml->depth];
    *element =
        (struct open_element){xml->field_count, .text = xml->text.length, .in_answer = in_answer};
    for (; *attributes && !in_answer; attributes += 2) {
        /* OpenSudoku's is a puzzle even if it is damaged. */
        const bool is_game = span_is(name, "game") && strcmp(attributes[0], "data") == 0;
        add_field(xml, is_game ? span_of("puzzle") : local_name(attributes[0]),
                  span_of(attributes[1]), current_line(xml), true);
        element->has_puzzle |= is_game;
    }
    element->first_child = xml->field_count;
}

static bool is_row(struct xml *xml, struct span name, struct span text)
{
    struct line_split split;
    const struct tree_node node = {.text = text, .size = 1, .kind = NODE_STRING};
    return (is_listed(name, "row,tr") || holds_cells(text)) &&
           role_of_name(name, xml->scanner->options) == ROLE_NONE &&
           split_row(&node, &split, &xml->scanner->out->finished) &&
           (is_listed(name, "row,tr") || !probe_value(&node, &xml->scanner->out->finished).holding);
}

/* True if it is a cell or a row, and has been made part of its parent's text. */
static bool join_drawing(struct xml *xml, const struct open_element *element, struct span name,
                         struct span text)
{
    struct open_element *parent = &xml->open[xml->depth - 1];
    const bool is_cell = text.length <= 2 && is_listed(name, "cell,c,td,col,column");
    if (xml->depth == 1 || element->has_puzzle)
        return false;
    struct span attribute = {0};
    for (size_t i = element->first_field; i < element->first_child && !text.length; i++)
        if (is_row(xml, name, string_at(xml, xml->fields[i].value)))
            attribute = string_at(xml, xml->fields[i].value);
    if (!(parent->in_answer || is_cell || attribute.data || is_row(xml, name, text)))
        return false;
    /* Attributes may give a cell's place, or say that it is no clue. */
    parent->has_odd_cells |=
        element->has_odd_cells || (is_cell && element->first_field < element->first_child);
    parent->line = parent->line ? parent->line : element->line ? element->line : current_line(xml);
    if (text.length)
        xml->text.length = (size_t)(span_end(text) - xml->text.data);
    text_add_span(&xml->text, attribute);
    text_add(&xml->text, !is_cell ? "\n" : text.length ? " " : ". ");
    drop_fields(xml, element->first_field);
    return true;
}

/* An element with no puzzle leaves its fields to its parent. */
static void end_element(void *context, const char *qualified)
{
    struct xml *xml = context;
    if (xml->refusal)
        return;
    struct open_element *element = &xml->open[xml->depth];
    const struct span name = local_name(qualified),
                      text = span_trim(span_after(text_span(&xml->text), element->text), " \t\r\n");
    const bool is_thought = element->in_answer && is_listed(name, "think,thinking");
    if (is_thought || join_drawing(xml, element, name, text)) {
        xml->text.length = is_thought ? element->text : xml->text.length;
        xml->depth--;
        return;
    }
    const bool is_leaf = element->first_field == xml->field_count && xml->depth > 1;
    xml->depth -= is_leaf;
    if (element->has_odd_cells)
        scanner_reject(xml->scanner, element->line, FORM_LINE,
                       "the cells have attributes; write the puzzle as 81 characters, or as rows");
    else if (text.length || (is_leaf && element->in_answer))
        add_field(xml, name, text, element->line, false);
    xml->text.length = element->text;
    if (!is_leaf && element->has_puzzle)
        take_entry(xml, element->first_field);
    else if (!is_leaf && xml->field_count > MOST_FIELDS / 2)
        drop_fields(xml, element->first_field);
    xml->depth -= !is_leaf;
    if (xml->depth == 0) {
        xml->root_end =
            expat.XML_GetCurrentByteIndex(xml->expat) + expat.XML_GetCurrentByteCount(xml->expat);
        (void)expat.XML_StopParser(xml->expat, XML_FALSE);
    }
}

static void take_text(void *context, const char *bytes, int length)
{
    struct xml *xml = context;
    struct open_element *element = &xml->open[xml->depth];
    const struct span text = {bytes, (size_t)length};
    const struct span own = span_after(text_span(&xml->text), element->text);
    /* What indents the rows or the cells of a drawing is no part of it. */
    if (!span_trim(text, " \t\r\n").length && (!own.length || is_one_of(span_end(own)[-1], " \n")))
        return;
    element->line = element->line ? element->line : current_line(xml);
    text_add_span(&xml->text, text);
    if (xml->text.length > MAX_RECORD_BYTES)
        refuse(xml, TOO_LONG);
}

/* ---- The document ---- */

/* A tag alone, as <answer>, is as likely to stand about a grid in plain text. */
static enum verdict recognises(const struct head *head)
{
    const struct span text = skip_chars(head->text, CHAR_SPACE);
    if (starts_xml(text))
        return VERDICT_YES;
    if (!span_starts(text, "<"))
        return VERDICT_NO;
    const struct span after = skip_chars(span_after(text, 1), CHAR_LETTER),
                      name = span_between(text.data + 1, after.data);
    if (!name.length || is_listed(name, "html,head,body,div,p,pre,table,think,thinking,answer"))
        return VERDICT_NO;
    const char *end = memchr(text.data, '>', text.length);
    const struct span next =
        end ? skip_chars(span_between(end + 1, span_end(text)), CHAR_SPACE | CHAR_LINE_END)
            : (struct span){0};
    if (!next.length && !head->whole)
        return VERDICT_NEEDS_MORE;
    const struct span tag = end ? span_between(text.data, end) : text;
    return span_starts(next, "<") || span_has(tag, "=") ? VERDICT_YES : VERDICT_NO;
}

static const char *start_parser(struct xml *xml, struct scanner *scanner)
{
    const char *failure = library_load(&expat_library);
    /* The text is decoded already, whatever its declaration says. */
    xml->expat = failure ? NULL : expat.XML_ParserCreate("UTF-8");
    if (!xml->expat)
        return failure ? failure : "memory has run out";
    xml->scanner = scanner;
    xml->first_line = scanner->cursor.line;
    xml->fed = xml->passed = xml->root_end = 0;
    xml->depth = xml->field_count = xml->text.length = xml->strings.length = 0;
    xml->refusal = NULL;
    expat.XML_SetUserData(xml->expat, xml);
    expat.XML_SetElementHandler(xml->expat, start_element, end_element);
    expat.XML_SetCharacterDataHandler(xml->expat, take_text);
    expat.XML_SetEntityDeclHandler(xml->expat, declare_entity);
    return NULL;
}

/* A puzzle that is whole is taken, even if its element never ends. */
static void stop_parser(struct xml *xml)
{
    for (; xml->depth; xml->depth--)
        if (xml->open[xml->depth].has_puzzle &&
            xml->open[xml->depth].first_field < xml->field_count)
            take_entry(xml, xml->open[xml->depth].first_field);
    if (xml->expat)
        expat.XML_ParserFree(xml->expat);
    xml->expat = NULL;
}

/* A line end is passed whole or not at all. */
static void pass_to(struct xml *xml, XML_Index index, struct cursor *cursor)
{
    struct span passed = {cursor->rest.data,
                          (size_t)(MIN(MAX(index, xml->passed), xml->fed) - xml->passed)};
    passed.length -= span_ends(passed, "\r");
    cursor->line += count_line_ends(passed);
    cursor->rest = span_after(cursor->rest, passed.length);
    xml->passed += (XML_Index)passed.length;
}

/* Reading starts anew at the next line that opens an element. */
static enum step give_up(struct xml *xml, const char *cause, struct scanner *scanner)
{
    stop_parser(xml);
    record_reject(records_add(&scanner->out->finished, scanner->cursor.line, FORM_LINE),
                  scanner->cursor.line, "the XML cannot be read: %s", cause);
    scanner->cursor.skipping = xml->had_fault = true;
    return STEP_TAKEN;
}

static enum step step_between_roots(struct xml *xml, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    struct span line;
    if (!cursor_line(cursor, &line))
        return STEP_NEEDS_MORE;
    line = skip_chars(after_byte_order_mark(line), CHAR_SPACE);
    if (span_starts(line, "<") && !(span_starts(line, "</") && xml->had_fault) &&
        !(span_starts(line, "<!--") && span_ends(line, "-->"))) {
        cursor->rest = span_between(line.data, span_end(cursor->rest));
        const char *failure = start_parser(xml, scanner);
        scanner->stopped = failure;
        return failure ? give_up(xml, failure, scanner) : STEP_TAKEN;
    }
    if (has_any_puzzle(line) && !is_comment(line))
        scanner_reject(scanner, cursor->line, FORM_LINE, "this is no XML, " IN_ANOTHER_SYNTAX);
    cursor->skipping = true;
    return STEP_TAKEN;
}

/*
 * From release 2.6, expat holds back a token that it has not seen the end of, until it has twice as
 * many bytes. So the cursor stays at what expat has reported, and what has been fed lies ahead of
 * it.
 */
static enum step step(struct scanner *scanner, void *state)
{
    enum { SLICE = 16 << 10 };
    struct xml *xml = state;
    struct cursor *cursor = &scanner->cursor;
    if (!xml->expat)
        return step_between_roots(xml, scanner);
    const size_t ahead = (size_t)(xml->fed - xml->passed);
    if (ahead > (size_t)2 * (MAX_RECORD_BYTES + SLICE))
        return give_up(xml, TOO_LONG, scanner);
    const size_t length = MIN(cursor->rest.length - ahead, SLICE);
    const bool last = cursor->final && ahead + length == cursor->rest.length;
    if (length == 0 && !last)
        return STEP_NEEDS_MORE;
    xml->fed += (XML_Index)length;
    const bool ok =
        expat.XML_Parse(xml->expat, cursor->rest.data + ahead, (int)length, last) == XML_STATUS_OK;
    const enum XML_Error error = expat.XML_GetErrorCode(xml->expat);
    if (last && !xml->root_end && !xml->refusal &&
        (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)) {
        pass_to(xml, xml->fed, cursor);
        return STEP_NEEDS_MORE; /* finish() says so */
    }
    pass_to(xml, xml->root_end ? xml->root_end : expat.XML_GetCurrentByteIndex(xml->expat), cursor);
    if (xml->refusal || (!ok && !xml->root_end))
        return give_up(xml, xml->refusal ? xml->refusal : expat.XML_ErrorString(error), scanner);
    if (xml->root_end)
        stop_parser(xml);
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner, void *state)
{
    struct xml *xml = state;
    if (xml->expat) /* for what it has held back */
        (void)expat.XML_Parse(xml->expat, "", 0, XML_TRUE);
    const bool unclosed = xml->expat && !xml->root_end;
    stop_parser(xml);
    if (unclosed)
        scanner_reject(scanner, xml->first_line, FORM_LINE,
                       "the XML that starts here is never closed")
            ->origin.flaw = FLAW_CUT_SHORT;
    scanner->out->finished.failed |= xml->text.failed || xml->strings.failed;
    text_free(&xml->text);
    text_free(&xml->strings);
    tree_free(&xml->tree);
}

const struct syntax xml_syntax = {
    .name = "xml",
    .media = 1 << MEDIUM_TEXT,
    .has_columns = true,
    .form = FORM_LINE,
    .state_bytes = sizeof(struct xml),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
