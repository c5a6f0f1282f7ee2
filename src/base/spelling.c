#include "base/spelling.h"

#include <ctype.h>

#include "base/macros.h"

enum { LONGEST_WORD = 32 };

/* The fewest letters added, dropped, changed, or swapped with their neighbours. */
static size_t edit_distance(struct span a, struct span b)
{
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1]; /* between the words' first i and j letters */
    for (size_t i = 0; i <= a.length; i++)
        for (size_t j = 0; j <= b.length; j++) {
            size_t least = i + j;
            if (i && j) {
                const size_t changed = tolower((uint8_t)a.data[i - 1]) != b.data[j - 1];
                least =
                    MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1, edits[i - 1][j - 1] + changed);
            }
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    return edits[a.length][b.length];
}

void spelling_offer(struct spelling *spelling, const char *word)
{
    const struct span offered = span_of(word);
    if (spelling->typed.length > LONGEST_WORD || offered.length > LONGEST_WORD)
        return;
    const size_t distance = edit_distance(spelling->typed, offered);
    if (distance <= (offered.length > 5 ? 2U : 1U) &&
        (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
