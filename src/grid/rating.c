#include "grid/rating.h"

const char *const level_names[] = {"easy", "medium", "hard", "evil", NULL};

const uint8_t level_limits[] = {
    [LEVEL_EASY] = 15, [LEVEL_MEDIUM] = 25, [LEVEL_HARD] = 50, [LEVEL_EVIL] = UINT8_MAX};

enum level level_of(struct rating rating)
{
    enum level level = LEVEL_EASY;
    while (level != LEVEL_EVIL && rating.tenths >= level_limits[level])
        level++;
    return level;
}

void rating_describe(struct rating rating, struct text *out)
{
    text_format(out, "%u.%u %s (%s%s; %s)", rating.tenths / 10U, rating.tenths % 10U,
                level_names[level_of(rating)], rating.estimate ? "estimate; " : "",
                rating.technique, rating.minimal ? "minimal" : "not minimal");
}

bool rating_parse(struct span text, uint8_t *tenths)
{
    const bool has_tenth = text.length > 2 && text.data[text.length - 2] == '.';
    unsigned value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (has_tenth && i == text.length - 2)
            continue;
        if (text.data[i] < '0' || text.data[i] > '9' || value > UINT8_MAX)
            return false;
        value = 10 * value + (unsigned)(text.data[i] - '0');
    }
    value *= has_tenth ? 1 : 10;
    *tenths = (uint8_t)value;
    return value >= 10 && value <= 200;
}
