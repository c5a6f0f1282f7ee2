/* From a page's pixels to the findings of its grids, in reading order. */
#pragma once

#include "read/picture/finding.h"
#include "vision/decode/notes.h"
#include "vision/image.h"

/* What is kept from one page of a file to the next. Start with zeros. */
struct page_reader {
    struct network *network;
    struct page_notes notes; /* of the page at hand; the caller sets them */
    bool reported;           /* anything, on any page */
    struct finding stray;    /* the first that was hardly a Sudoku; it has no message until then */
};

/* Takes over the image. */
void read_page(struct page_reader *reader, uint32_t page, struct image image);
/* Reports an error if no page had a grid. */
void read_pages_end(struct page_reader *reader);
