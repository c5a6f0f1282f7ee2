#include "read/notation.h"

/* The first that recognises a text gets it. */
static const struct notation *const notations[] = {
    &hodoku_notation,
    &link_notation,
};

const struct notation *notation_of(struct span text)
{
    for (size_t i = 0; i < COUNT_OF(notations); i++)
        if (notations[i]->recognises(text))
            return notations[i];
    return NULL;
}

const struct notation *notation_of_object(const struct tree_node *object)
{
    for (size_t i = 0; i < COUNT_OF(notations); i++)
        if (notations[i]->recognises_object && notations[i]->recognises_object(object))
            return notations[i];
    return NULL;
}
