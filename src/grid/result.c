#include "grid/result.h"

#define NAME(word)             \
    {                          \
        word, sizeof(word) - 1 \
    }
const struct status_name status_names[] = {
    [STATUS_UNIQUE] = NAME("unique"),   [STATUS_MULTIPLE] = NAME("multiple"),
    [STATUS_SOLVED] = NAME("solved"),   [STATUS_UNSOLVABLE] = NAME("unsolvable"),
    [STATUS_VALID] = NAME("valid"),     [STATUS_COMPLETE] = NAME("complete"),
    [STATUS_CORRECT] = NAME("correct"), [STATUS_WRONG] = NAME("wrong"),
    [STATUS_INVALID] = NAME("invalid"), [STATUS_TIMEOUT] = NAME("timeout"),
    [STATUS_ERROR] = NAME("error"),     [STATUS_PARTIAL] = NAME("partial"),
    [STATUS_PENDING] = NAME("pending"),
};
