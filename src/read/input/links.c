#include "read/input/links.h"

#include <errno.h>
#include <stdio.h>

enum { MOST_LINKS = 4096 };

struct links_reading {
    struct span folder; /* of the part that they lead from, with its slash */
    struct text *links;
};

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

static bool start_link(void *context, const char *name, const char **attributes)
{
    const struct links_reading *reading = context;
    const char *kind = strrchr(attribute_of(attributes, "Type"), '/');
    if (kind && reading->links->length < MOST_LINKS * sizeof(struct part_link)) {
        struct part_link link = {0};
        (void)snprintf(link.id, sizeof link.id, "%s", attribute_of(attributes, "Id"));
        (void)snprintf(link.kind, sizeof link.kind, "%s", kind + 1);
        resolve(reading->folder, span_of(attribute_of(attributes, "Target")), link.part);
        text_add_span(reading->links, (struct span){(const char *)&link, sizeof link});
    }
    return strcmp(name, "Relationships") == 0;
}

void links_read(struct package *package, const char *from, struct text *links, struct fault *fault)
{
    const char *slash = strrchr(from, '/'), *name = slash ? slash + 1 : from;
    struct links_reading reading = {span_between(from, name), links};
    char part[LONGEST_PART_NAME + sizeof "_rels/.rels"];
    (void)snprintf(part, sizeof part, "%.*s_rels/%s.rels", (int)reading.folder.length, from, name);
    if (package_size_of(package, part) < 0)
        return;
    package_begin(package, part, &(struct part_handlers){start_link, NULL}, &reading);
    (void)package_parse(package);
    if (links->failed)
        fault->error = ENOMEM;
}

const struct part_link *links_find(const struct text *links, const char *id, const char *kind)
{
    const struct part_link *all = (const void *)links->data;
    for (size_t i = 0; i < links->length / sizeof *all; i++)
        if (id ? strcmp(all[i].id, id) == 0 : span_is(span_of(all[i].kind), kind))
            return &all[i];
    return NULL;
}

struct type_search {
    const char *part;
    bool overridden, is_workbook;
};

static bool start_type(void *context, const char *name, const char **attributes)
{
    struct type_search *search = context;
    const char *ending = strrchr(search->part, '.'),
               *type = attribute_of(attributes, "ContentType");
    const bool overrides =
        span_is(span_trim(span_of(attribute_of(attributes, "PartName")), "/"), search->part);
    if (overrides || (!search->overridden && ending &&
                      span_is(span_of(attribute_of(attributes, "Extension")), ending + 1)))
        search->is_workbook = (strcasestr(type, "spreadsheetml") || strcasestr(type, "ms-excel")) &&
                              strcasestr(type, "+xml");
    search->overridden |= overrides;
    return strcmp(name, "Types") == 0;
}

bool is_workbook_part(struct package *package, const char *part)
{
    struct type_search search = {.part = part};
    package_begin(package, CONTENT_TYPES, &(struct part_handlers){start_type, NULL}, &search);
    (void)package_parse(package);
    return search.is_workbook;
}
