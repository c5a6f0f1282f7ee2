#include "spool/disk/names.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/macros.h"
#include "base/random.h"

enum { LONGEST_EXTENSION = 16, HASH_BYTES = 17 };

/* Most patterns are a star and an ending, and most names fail those by their last letter. */
static bool cannot_match(struct span name, struct span pattern)
{
    const char last = span_end(pattern)[-1];
    return is_letter(last) && (last | 0x20) != (span_end(name)[-1] | 0x20);
}

bool name_is_ignored(const char *name, const char *patterns)
{
    const struct span whole = span_of(name);
    if (whole.length == 0 || name_is_hidden(name))
        return true;
    for (struct span rest = span_of(patterns); rest.data;) {
        const struct span pattern = span_cut(&rest, '\n');
        char copy[PATH_MAX];
        if (pattern.length == 0 || pattern.length >= sizeof copy || cannot_match(whole, pattern))
            continue;
        *(char *)mempcpy(copy, pattern.data, pattern.length) = '\0';
        if (fnmatch(copy, name, FNM_CASEFOLD) == 0)
            return true;
    }
    return false;
}

bool path_is_ignored(const char *path, const char *patterns)
{
    for (struct span rest = span_of(path); rest.data;) {
        const struct span part = span_cut(&rest, '/');
        file_name name;
        *(char *)mempcpy(name, part.data, MIN(part.length, NAME_MAX)) = '\0';
        if (name_is_ignored(name, patterns))
            return true;
    }
    return false;
}

/* A stem that does not fit is cut, between characters, and told from its like by a hash. */
static void join(const char *head, struct span stem, const char *tail, file_name name)
{
    const size_t room = NAME_MAX - strlen(head) - strlen(tail);
    char hash[HASH_BYTES + 1] = "";
    if (stem.length > room) {
        (void)snprintf(hash, sizeof hash, "-%016" PRIx64, hash_of(stem));
        stem.length = room - HASH_BYTES;
        for (int i = 0; i < 3 && (stem.data[stem.length] & 0xc0) == 0x80; i++)
            stem.length--;
    }
    stpcpy(stpcpy(mempcpy(stpcpy(name, head), stem.data, stem.length), hash), tail);
}

void name_of_result(const char *input, const char *extension, file_name result)
{
    struct span stem = span_of(input);
    if (span_ends(stem, ".txt"))
        stem.length -= strlen(".txt");
    const bool paired = span_starts(stem, "input");
    char tail[32];
    (void)snprintf(tail, sizeof tail, "%s.%s", paired ? "" : ".output", extension);
    join(paired ? "output" : "", span_after(stem, paired ? strlen("input") : 0), tail, result);
}

void name_with_number(const char *name, uint64_t number, file_name numbered)
{
    const char *extension = strrchr(name, '.');
    if (!extension || strlen(extension) > LONGEST_EXTENSION)
        extension = strchr(name, '\0');
    char tail[24 + LONGEST_EXTENSION];
    (void)snprintf(tail, sizeof tail, ".%" PRIu64 "%s", number, extension);
    join("", span_between(name, extension), tail, numbered);
}
