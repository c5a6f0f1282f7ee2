#include "solve/variant/post.h"

void post_rules(struct model *model)
{
    static void (*const post[])(struct model *, const struct rule *) = {
#define POST(kind, id, name, key, layout) post_##id,
        NAMED_RULES(POST)
#undef POST
    };
    /* Whole-grid rules go first, since the more is known to differ, the stronger a sum is. */
    for (int pass = 0; pass < 2; pass++)
        for (unsigned i = 0; model->rules && i < model->rules->count; i++) {
            const struct rule *rule = &model->rules->items[i];
            if ((named_rules[rule->kind].layout == LAYOUT_FLAG) == (pass == 0))
                post[rule->kind](model, rule);
        }
}
