#include "read/input/relationships.h"

#include <stdio.h>

/* A target is a path from the folder, or from the root if it starts with a slash. */
static void resolve(struct span folder, struct span target, char *part)
{
    size_t length = span_starts(target, "/") ? 0 : folder.length;
    memcpy(part, folder.data, length);
    for (struct span step; (step = span_word(&target, "/\\")).length;) {
        if (span_is(step, "..")) {
            const char *slash = length ? memrchr(part, '/', length - 1) : NULL;
            length = slash ? (size_t)(slash + 1 - part) : 0;
        } else if (!span_is(step, ".") && length + step.length <= LONGEST_PART_NAME) {
            memcpy(part + length, step.data, step.length);
            length += step.length;
            part[length++] = '/';
        }
    }
    part[length ? length - 1 : 0] = '\0';
}

static bool start_relationship(void *context, const char *name, const char **attributes)
{
    struct relationships *all = context;
    const char *kind = strrchr(attribute_of(attributes, "Type"), '/');
    if (kind && all->count < MOST_RELATIONSHIPS) {
        struct relationship *added = &all->items[all->count++];
        (void)snprintf(added->id, sizeof added->id, "%s", attribute_of(attributes, "Id"));
        (void)snprintf(added->kind, sizeof added->kind, "%s", kind + 1);
        resolve(all->folder, span_of(attribute_of(attributes, "Target")), added->part);
    }
    return same_name(name, "Relationships");
}

void relationships_read(struct relationships *all, struct package *package, const char *from)
{
    const char *slash = strrchr(from, '/'), *name = slash ? slash + 1 : from;
    all->folder = span_between(from, name);
    all->count = 0;
    char part[LONGEST_PART_NAME + sizeof "_rels/.rels"];
    (void)snprintf(part, sizeof part, "%.*s_rels/%s.rels", (int)all->folder.length, from, name);
    if (package_size_of(package, part) >= 0)
        package_read(package, part, &(struct part_handlers){start_relationship, NULL}, all);
}

const struct relationship *relationships_find(const struct relationships *all, const char *id,
                                              const char *kind)
{
    for (const struct relationship *one = all->items; one < all->items + all->count; one++)
        if (id ? same_name(one->id, id) : span_is(span_of(one->kind), kind))
            return one;
    return NULL;
}
