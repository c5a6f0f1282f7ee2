/*
 * An xlsx file on its way to the disk, through libxlsxwriter. Sheets are written one after another,
 * and each from the top down, so that memory does not grow. Rows and columns count from 0.
 */
#pragma once

#include "base/text.h"

enum { XLSX_ROWS = 1 << 20, XLSX_COLUMNS = 1 << 14 };

/* A set of the flags below. */
typedef uint16_t xlsx_style;
enum {
    STYLE_BOLD = 1 << 0,
    STYLE_TEXT = 1 << 1,    /* stays text when it is edited, too */
    STYLE_SECONDS = 1 << 2, /* six decimals */
    STYLE_SQUARE = 1 << 3,  /* of a grid: centred and ruled */
    STYLE_FILLED_IN = 1 << 4,
    STYLE_CLASHING = 1 << 5,
    STYLE_WALL_ABOVE = 1 << 6,
    STYLE_WALL_BELOW = 1 << 7,
    STYLE_WALL_LEFT = 1 << 8,
    STYLE_WALL_RIGHT = 1 << 9,
    STYLE_COUNT = 1 << 10,
};

struct xlsx_cell {
    enum { XLSX_BLANK, XLSX_TEXT, XLSX_NUMBER, XLSX_BOOL } type;
    xlsx_style style;
    double number;
    struct span text; /* any bytes, but no more than xlsx_fitting_part() allows */
};

/* As much of the text's start as one cell holds. */
struct span xlsx_fitting_part(struct span text);

struct xlsx_file;

/* NULL once the library is loaded, or else a sentence for the user. Ask before xlsx_create(). */
const char *xlsx_load(void);
/* NULL if memory has run out. After any other failure calls do nothing, and xlsx_error() tells. */
struct xlsx_file *xlsx_create(void);
/* 0, or the errno value of the first failure. */
int xlsx_error(const struct xlsx_file *file);

/* Ends the sheet before. The name is changed as far as Excel demands, which xlsx_sheet() shows. */
void xlsx_add_sheet(struct xlsx_file *file, struct span name);
const char *xlsx_sheet(const struct xlsx_file *file);
/* The row must not be above that of the cell before. */
void xlsx_put(struct xlsx_file *file, uint32_t row, uint32_t column, struct xlsx_cell cell);
/* In characters; once at most for each column. */
void xlsx_set_width(struct xlsx_file *file, uint32_t first, uint32_t last, double width);
/* In points, of all rows. Set it before the first cell. */
void xlsx_set_height(struct xlsx_file *file, double height);
/* Keeps so many rows in view. */
void xlsx_freeze(struct xlsx_file *file, uint32_t rows);
/* In print, the sheet shrinks to the width of one page. */
void xlsx_fit_to_paper(struct xlsx_file *file);

/* Returns a descriptor at the start of the whole file, which xlsx_destroy() closes; or -1. */
int xlsx_finish(struct xlsx_file *file);
/* It may be NULL. */
void xlsx_destroy(struct xlsx_file *file);
