#include "read/tree/items.h"

#include "read/notation/notation.h"
#include "read/tree/parse.h"

/* NULL if it has added an error instead. */
static struct tree_node *parse_tree(struct parser *parser, const struct passage *passage,
                                    enum form form)
{
    struct records *out = parser->entries.out;
    const char *failure = tree_parse(&parser->tree, passage->text, passage->line, out);
    if (failure)
        record_reject(records_add(out, passage->line, form), passage->line, "%s", failure);
    return failure || parser->tree.failed ? NULL : parser->tree.nodes;
}

void parse_value(struct parser *parser, const struct passage *passage)
{
    const struct tree_node *value = parse_tree(parser, passage, FORM_GRID);
    if (value)
        read_bare_value(&parser->entries, value);
}

/* False if there are not as many names as elements. */
static bool name_fields(struct tree_node *list, const struct field_names *names)
{
    size_t count = 0;
    for (struct tree_node *node = list + 1; node < list + list->size; node++)
        node->line = list->line;
    for (struct tree_node *field = list + 1; field < list + list->size; field += field->size)
        field->key = count++ < names->count ? names->items[count - 1] : span_of("");
    list->kind = NODE_OBJECT;
    return count == names->count;
}

void parse_entry(struct parser *parser, const struct passage *passage)
{
    const struct entry_reader *entries = &parser->entries;
    struct tree_node *entry = parse_tree(parser, passage, FORM_OBJECT);
    if (!entry)
        return;
    if (passage->context && !name_fields(entry, passage->context)) {
        record_reject(records_add(entries->out, passage->line, FORM_OBJECT), passage->line,
                      "the row does not have a value for each of the columns");
    } else if (is_fpuzzles_object(entry)) {
        read_bare_value(entries, entry);
    } else {
        const struct roles roles = roles_of(entry, entries->options, entries->out);
        read_entry(entries, entry, &roles, entry->kind == NODE_OBJECT ? FORM_OBJECT : FORM_LINE);
    }
}
