/* Numbers with units: "64G", "1.5s", "847". */
#pragma once

#include "base/text.h"

struct unit {
    const char *name;
    uint64_t worth;
};

/* Each has the names to print first, largest first, and ends with a NULL name. */
extern const struct unit no_units[], size_units[], duration_units[];

bool quantity_parse(const char *text, const struct unit *units, uint64_t *amount);
void quantity_show(uint64_t amount, const struct unit *units, struct text *out);
/* Two whole numbers, as in "2x3" or "1/4". */
bool pair_parse(const char *text, char separator, uint64_t *first, uint64_t *second);
