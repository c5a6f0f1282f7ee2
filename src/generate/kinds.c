/* The table of the kinds of puzzle that can be generated, simplest first. */
#include "generate/kind.h"

static const struct kind *const kinds[] = {&kind_classic, &kind_variant, NULL};

const struct kind *kind_for(added_rules rules)
{
    const struct kind *const *kind = kinds;
    while (*kind && rules & ~(*kind)->rules)
        kind++;
    return *kind;
}
