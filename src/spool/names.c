#include "spool/names.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/macros.h"
#include "base/random.h"

enum { LONGEST_EXTENSION = 16, HASH_BYTES = 17 };

bool name_is_temporary(const char *name)
{
    static const char *const endings[] = {"~",         ".tmp",        ".part", ".partial",
                                          ".filepart", ".crdownload", ".swp"};
    const struct span whole = span_of(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t length = strlen(endings[i]);
        if (whole.length >= length && span_is(span_after(whole, whole.length - length), endings[i]))
            return true;
    }
    return name[0] == '.' || span_starts(whole, "~$");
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
