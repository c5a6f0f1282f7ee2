#include "read/chat.h"

#include "read/tree/path.h"
#include "read/words.h"

const struct tree_node silence = {.text = {"", 0}, .size = 1, .kind = NODE_STRING};

/* The member that has the earliest of those names, or NULL. */
static const struct tree_node *first_member(const struct tree_node *object, const char *names)
{
    const struct tree_node *member = NULL;
    for (struct span rest = span_of(names); object->kind == NODE_OBJECT && rest.data && !member;)
        member = child_named(object, span_cut(&rest, ','));
    return member;
}

bool is_chat(const struct tree_node *list)
{
    return list->kind == NODE_LIST && list->size > 1 && first_member(list + 1, "role,from") &&
           first_member(list + 1, "content,value");
}

struct exchange exchange_of(const struct tree_node *chat)
{
    struct exchange exchange = {0};
    EACH_CHILD (message, chat) {
        const struct tree_node *speaker = first_member(message, "role,from"),
                               *content = first_member(message, "content,value");
        const bool is_user = speaker && is_listed(speaker->text, "user,human");
        if (!speaker || !content || (is_user && exchange.question))
            return (struct exchange){0};
        if (is_user)
            exchange = (struct exchange){.question = content};
        else if (is_listed(speaker->text, "assistant,gpt,model"))
            exchange.reply = content;
    }
    return exchange;
}

/* A message may come in parts, of such types as "reasoning", "image" and "text". */
static bool is_spoken(const struct tree_node *type)
{
    return span_ends(type->text, "text") || span_is(type->text, "message");
}

const struct tree_node *said_in(const struct tree_node *field)
{
    if (field->kind == NODE_LIST && field->size > 1 && first_member(field + 1, "type")) {
        const struct tree_node *last = &silence;
        EACH_CHILD (part, field) {
            const struct tree_node *type = first_member(part, "type");
            last = type && is_spoken(type) ? part : last;
        }
        return said_in(last);
    }
    const struct tree_node *inner =
        field->kind == NODE_LIST && field->size > 1 && field[1].size == field->size - 1
            ? field + 1
            : first_member(field, "choices,body,prediction,completion,response,output,answer,"
                                  "content,solution,grid,message,text");
    return inner ? said_in(inner) : field;
}
