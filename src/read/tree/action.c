#include "read/tree/action.h"

#include "read/words.h"

bool is_column(const struct walk *walk, struct span text, enum role role)
{
    struct span inside = skip_chars(span_after(text, 1), CHAR_SPACE | CHAR_LINE_END | CHAR_QUOTE);
    inside.length = MIN(inside.length, MAX_NAME_BYTES);
    return text.data[0] != '{' || role != ROLE_NONE || is_row_number(inside) ||
           columns_start_with(&walk->columns, span_word(&inside, "\"'"));
}

/* A line of JSON Lines is one record, however many grids it holds. A whole file is not. */
static enum action action_for_several(struct walk *walk, struct span text,
                                      const struct cursor *cursor)
{
    if (walk->depth > 0 || find_line_end(text))
        return STEP_IN;
    const struct span after = span_between(span_end(text), span_end(cursor->rest));
    if (walk->had_record || skip_chars(after, CHAR_SPACE | CHAR_LINE_END).length)
        return CUT_ENTRY;
    return cursor->final || after.length > MAX_RECORD_BYTES ? STEP_IN : WAIT;
}

/* Where puzzles are meant, it gets its error, unless it is a remark on the file. */
static enum action action_for_nothing(struct walk *walk, const struct tree_node *value,
                                      struct span text, const struct read_options *options)
{
    const struct frame *frame = top(walk);
    const bool meant = frame->is_meant && !is_under_name(walk);
    if (value->kind == NODE_OBJECT && !is_under_name(walk)) {
        const struct roles roles = roles_by_name(value, options);
        if (roles.at[ROLE_PUZZLE] || frame->record.kind == CONTENT_ENTRY ||
            (meant && (roles.at[ROLE_ID] || roles.at[ROLE_ANSWER] || roles.at[ROLE_REFERENCE] ||
                       options->column[ROLE_PUZZLE][0] || holds_cells(text))))
            return CUT_ENTRY;
    }
    if (frame->column.serial)
        return HOLD;
    if (value->kind == NODE_LIST && value->size > 1 && is_container(value + 1) && meant)
        return STEP_IN;
    const bool is_listed_string = value->kind == NODE_STRING && walk->depth > 0;
    return meant && (is_listed_string || holds_cells(text)) ? CUT_VALUE : PASS_OVER;
}

static void note_split_names(struct walk *walk, const struct tree_node *list)
{
    EACH_CHILD (name, list) {
        text_add_span(&walk->split_names, name->text);
        text_add_char(&walk->split_names, '\0');
    }
}

/* For a member of an object that holds many records. */
static enum action action_under_name(struct walk *walk, const struct tree_node *value,
                                     struct span text, struct content content,
                                     struct scanner *scanner)
{
    const enum role role = role_of_name(key_of(walk), scanner->options);
    const bool may_be_puzzle = role == ROLE_NONE || role == ROLE_PUZZLE;
    if (value->kind == NODE_LIST && span_is(key_of(walk), "columns") && !content.first.holding) {
        note_split_names(walk, value);
        return PASS_OVER;
    }
    if (top(walk)->is_unclosed && content.kind <= CONTENT_ENTRY)
        return PASS_OVER;
    if (top(walk)->is_too_large && role == ROLE_PUZZLE && content.kind == CONTENT_VALUE) {
        scanner_reject(scanner, scanner->cursor.line, FORM_OBJECT, TOO_LONG);
        top(walk)->is_skipped = walk->rejected = true; /* it is one record after all */
        return PASS_OVER;
    }
    const bool by_columns = top(walk)->by_columns || columns_hold_puzzles(&walk->columns);
    if (is_container(value) && is_column(walk, text, role) &&
        (content.kind != CONTENT_VALUE || !may_be_puzzle ||
         (by_columns && value->size > 1 && !is_container(value + 1))) &&
        (content.kind != CONTENT_ENTRY || value->kind == NODE_LIST ||
         columns_hold_puzzles(&walk->columns)))
        return STEP_IN;
    if (!may_be_puzzle || content.kind <= CONTENT_ROW)
        return content.kind == CONTENT_ROW && may_be_puzzle && value->kind == NODE_STRING &&
                       top(walk)->is_meant
                   ? ADD_ROW
                   : PASS_OVER;
    return content.kind == CONTENT_VALUE   ? CUT_VALUE
           : content.kind == CONTENT_ENTRY ? CUT_ENTRY
                                           : STEP_IN;
}

static bool holds_answers(const struct frame *frame, const struct read_options *options)
{
    const enum role role = role_of_name(span_of(frame->column.name), options);
    return frame->column.serial && role != ROLE_NONE && role != ROLE_PUZZLE;
}

enum action action_for(struct walk *walk, const struct tree_node *value, struct span text,
                       struct content content, struct scanner *scanner)
{
    const struct frame *frame = top(walk);
    if (is_under_name(walk))
        return action_under_name(walk, value, text, content, scanner);
    if (holds_answers(frame, scanner->options))
        return HOLD;
    switch (content.kind) {
    case CONTENT_ROW:
        return frame->is_meant ? ADD_ROW : frame->column.serial ? HOLD : PASS_OVER;
    case CONTENT_VALUE:
        return frame->column.serial && text.data[0] != '{' ? HOLD : CUT_VALUE;
    case CONTENT_ENTRY:
        return CUT_ENTRY;
    case CONTENT_SEVERAL:
        return action_for_several(walk, text, &scanner->cursor);
    case CONTENT_COLLECTION:
        return STEP_IN;
    default:
        return action_for_nothing(walk, value, text, scanner->options);
    }
}
