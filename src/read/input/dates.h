/* In xlsx a date is a count of days, and only its cell's style shows that it is one. */
#pragma once

#include "read/input/package.h"

enum { MOST_STYLES = 1 << 16 };

enum __attribute__((packed)) shown_as { SHOWN_AS_NUMBER, SHOWN_AS_DATE, SHOWN_AS_DURATION };

/* It starts as zeros. */
struct dates {
    bool from_1904; /* as old Macs count */
    size_t styles;
    enum shown_as by_format[MOST_STYLES], by_style[MOST_STYLES];
};

void dates_read_styles(struct dates *dates, struct package *package, const char *part);
/* If that style shows the number as a date or a time, replaces it with "2026-03-01", "14:30:00" or
 * both. A duration is spelled as a time, whose hours may pass 24. */
void dates_spell(const struct dates *dates, size_t style, struct text *number);
