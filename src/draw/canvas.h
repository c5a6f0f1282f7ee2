/* What can be drawn on. Lengths are in points, from a page's top left corner. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MILLIMETRE (72 / 25.4)
/* From one line of a paragraph to the next, as a multiple of the font's size. */
#define LEADING 1.4
/* The height of a digit, likewise. */
#define DIGIT_HEIGHT 0.72

/* What printers ask for, Amazon KDP among them. */
#define LEAST_TYPE 7.0
#define LEAST_LINE 0.75

typedef uint32_t colour; /* 0xRRGGBB. Nothing is transparent, since printers dislike that. */
enum { BLACK = 0x000000, DARK_GREY = 0x555555, GREY = 0x888888, PALE = 0xdddddd, WHITE = 0xffffff };

struct point {
    double x, y;
};

struct extent {
    double width, height;
};

struct box {
    double x, y, width, height;
};

struct pen {
    double width; /* 0 for no outline */
    double dash;  /* the length of a dash and of a gap; 0 for a solid line */
    colour stroke, fill;
    bool filled, closed, round;
};

enum align { ALIGN_CENTRE, ALIGN_LEFT, ALIGN_RIGHT };

struct font {
    double size;
    colour colour;
    enum align align;
    bool bold;
    bool sinks;       /* a paragraph with room to spare lies at the foot of its box */
    const char *role; /* a class, for those who restyle an SVG; may be NULL */
};

struct canvas {
    /* Starts the next page. */
    void (*page)(struct canvas *canvas);
    void (*path)(struct canvas *canvas, const struct point *points, size_t count, struct pen pen);
    void (*circle)(struct canvas *canvas, struct point centre, double radius, struct pen pen);
    /* A few ASCII letters or digits, with `at` halfway up them. */
    void (*label)(struct canvas *canvas, struct point at, const char *text, struct font font);
    /* Any UTF-8, wrapped. If it is too long it gets smaller, and at last ends in an ellipsis. */
    void (*paragraph)(struct canvas *canvas, struct box box, const char *text, struct font font);

    /* Set as text is drawn, so that the user can be warned. */
    bool cut_short;
    bool has_tiny_type; /* under LEAST_TYPE */
    bool lacks_font;    /* a character is in no installed font, and was drawn as a box */
};

/* A paragraph is sooner set too small for a printer than cut short, down to this size. */
#define TINIEST_TYPE 4.0

/* The next size for a paragraph that does not fit. */
static inline double smaller_type(double size)
{
    return size > LEAST_TYPE && 0.92 * size < LEAST_TYPE ? LEAST_TYPE : 0.92 * size;
}

/* How much of a line of text lies to the left of its anchor. */
static inline double share_before(enum align align)
{
    return align == ALIGN_LEFT ? 0 : align == ALIGN_RIGHT ? 1 : 0.5;
}

/* The first baseline of a paragraph of so many lines. */
static inline double first_baseline(struct box box, struct font font, unsigned lines)
{
    const double spare = box.height - lines * LEADING * font.size;
    return box.y + font.size + (font.sinks && spare > 0 ? spare : 0);
}

static inline void canvas_line(struct canvas *canvas, struct point from, struct point to,
                               struct pen pen)
{
    canvas->path(canvas, (struct point[]){from, to}, 2, pen);
}

static inline void canvas_box(struct canvas *canvas, struct box box, struct pen pen)
{
    const double right = box.x + box.width, bottom = box.y + box.height;
    const struct point corners[] = {
        {box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    pen.closed = true;
    canvas->path(canvas, corners, 4, pen);
}

static inline struct pen filled_with(colour fill)
{
    return (struct pen){.filled = true, .fill = fill};
}
