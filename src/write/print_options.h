/* The settings of the picture formats. */
#pragma once

#include "base/text.h"
#include "draw/canvas.h"

enum answers { ANSWERS_SMALL, ANSWERS_FULL, ANSWERS_NONE };
enum captions { CAPTIONS_AUTO, CAPTIONS_BOOK, CAPTIONS_REPORT };

/* By their enums, with a NULL after the last. */
extern const char *const answers_names[], *const captions_names[];

struct print_options {
    char title[400];
    struct extent page_size;
    unsigned per_page; /* 0 for "auto" */
    enum answers answers;
    enum captions captions;
};

/* Takes a paper's name, or a size such as "6x9in" or "148x210mm". */
bool page_size_parse(const char *text, struct extent *size);
void page_size_show(struct extent size, struct text *out);
