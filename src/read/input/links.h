/* How an xlsx file says where its parts are: by relationships, and a list of content types. */
#pragma once

#include "read/input/package.h"

enum { LONGEST_PART_NAME = 255 };

struct part_link {
    char id[64];
    char kind[32]; /* the last word of its type, such as "worksheet" */
    char part[LONGEST_PART_NAME + 1];
};

/* Adds to `links`, an array, those that lead from a part; from the package itself for "". */
void links_read(struct package *package, const char *from, struct text *links, struct fault *fault);
/* The first link with that id, or else of that kind. NULL if there is none. */
const struct part_link *links_find(const struct text *links, const char *id, const char *kind);

/* True if the part's content type is that of a workbook in XML. */
bool is_workbook_part(struct package *package, const char *part);

#define CONTENT_TYPES "[Content_Types].xml"
