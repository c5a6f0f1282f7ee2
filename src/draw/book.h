/* A book of puzzles: what it holds, and how that falls onto pages. */
#pragma once

#include "draw/grid.h"

#define LEAST_PAGE_SIDE (100 * MILLIMETRE)
#define GREATEST_PAGE_SIDE (1200 * MILLIMETRE)
/* Between a grid and its notes, as a multiple of their size. */
#define NOTES_GAP 0.5
/* The room for a level in a caption, likewise. */
#define LEVEL_WIDTH 4.5

/* A grid with its caption. No string is NULL; each is UTF-8, and may be empty. */
struct figure {
    struct drawn_grid grid;
    const char *name, *level; /* above it, at the left and the right */
    const char *notes;        /* under it */
    const char *heading;      /* a change of heading starts a new page */
    bool small;               /* to be looked up, not written in */
};

struct book {
    struct extent page;
    unsigned per_page;            /* of figures that are not small; 0 for as many as suit them */
    bool dense;                   /* cells may be smaller than is pleasant to write in */
    const char *title, *subtitle; /* may be empty */
    bool title_page;              /* they have a page to themselves, with the contents */
    const struct figure *figures;
    size_t count;
    size_t puzzles; /* if they are too few to fill a page, they are drawn larger; may be 0 */
};

/* A page of figures, in rows. */
struct sheet {
    size_t first, count; /* of the book's figures */
    unsigned columns, rows;
    double side;       /* of the largest grid */
    double notes;      /* the height that is kept for them */
    double wide_notes; /* their width, unless they keep to their grids'; else 0 */
};

/* Sizes that follow from the page's. */
struct measures {
    double outer, inner; /* margins; the inner one is wider, for the binding */
    double top, bottom;
    double gap, gutter; /* between rows of figures, and between columns */
    double type, note_type, title_type;
    double heading, caption; /* heights */
    double banner;           /* the height of a title that shares the first page */
    enum align note_align;
};

struct measures measures_of(const struct book *book);
/* The part of a page that holds figures. Pages count from 1, and odd ones are on the right. */
struct box figure_area(const struct book *book, size_t page);
/* The sheet that starts with that figure, on that page. */
struct sheet plan_sheet(const struct book *book, size_t first, size_t page);
/* The side of one of the sheet's grids. */
double figure_side(const struct figure *figure, const struct sheet *sheet);
size_t count_pages(const struct book *book);
/* Whether a grid that is to be written in has cells of under 6 mm. */
bool is_cramped(const struct book *book);

/* The list of sections, which starts on the title page. */
struct contents {
    double type, pitch;              /* from one line to the next */
    double top;                      /* on the title page */
    size_t first_lines, later_lines; /* that fit there, and on each later page */
    size_t pages;
};

struct contents plan_contents(const struct book *book);
bool starts_section(const struct book *book, size_t figure);

static inline size_t first_sheet_page(const struct book *book)
{
    return book->title_page ? plan_contents(book).pages + 1 : 1;
}
