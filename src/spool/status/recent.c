#include "spool/status/recent.h"

#include <inttypes.h>

#include "base/io.h"

enum { MAX_FILE_BYTES = 4 << 20 };

/* One block, with the strings after the struct. */
static struct answered *copy_of(const struct answered *entry)
{
    struct answered *copy = malloc(sizeof *copy + strlen(entry->path) + strlen(entry->result) +
                                   strlen(entry->summary) + 3);
    if (!copy)
        return NULL;
    char *path = (char *)(copy + 1), *result = stpcpy(path, entry->path) + 1;
    char *summary = stpcpy(result, entry->result) + 1;
    stpcpy(summary, entry->summary);
    *copy = (struct answered){entry->time, entry->failed, path, result, summary};
    return copy;
}

static void forget_result(const struct answered_list *list, const char *result)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i]->result, result) == 0)
            list->items[i]->result = "";
}

void recent_add(struct recent *recent, const struct answered *entry)
{
    forget_result(&recent->done, entry->result);
    forget_result(&recent->failed, entry->result);
    struct answered_list *list = entry->failed ? &recent->failed : &recent->done;
    struct answered *copy = copy_of(entry);
    if (!copy)
        return;
    if (list->count == MAX_RECENT)
        free(list->items[--list->count]);
    for (size_t i = list->count++; i; i--)
        list->items[i] = list->items[i - 1];
    list->items[0] = copy;
}

void recent_free(struct recent *recent)
{
    while (recent->done.count)
        free(recent->done.items[--recent->done.count]);
    while (recent->failed.count)
        free(recent->failed.items[--recent->failed.count]);
}

static void add_list(const struct answered_list *list, struct text *file)
{
    for (size_t i = list->count; i--;) {
        const struct answered *entry = list->items[i];
        text_format(file, "%" PRId64 " %d%c%s%c%s%c%s%c", entry->time, entry->failed, '\0',
                    entry->path, '\0', entry->result, '\0', entry->summary, '\0');
    }
}

void recent_to_text(const struct recent *recent, struct text *file)
{
    add_list(&recent->done, file);
    add_list(&recent->failed, file);
}

void recent_read(struct recent *recent, int work)
{
    struct text file = {0};
    (void)read_file(work, "recent", MAX_FILE_BYTES, &file);
    for (struct span rest = text_span(&file); rest.data;) {
        const struct span head = span_cut(&rest, '\0');
        struct answered entry = {.failed = span_ends(head, " 1")};
        entry.path = span_cut(&rest, '\0').data;
        entry.result = span_cut(&rest, '\0').data;
        entry.summary = span_cut(&rest, '\0').data;
        if (rest.data) { /* a full disk may have cut it short */
            entry.time = strtoll(head.data, NULL, 10);
            recent_add(recent, &entry);
        }
    }
    text_free(&file);
}
