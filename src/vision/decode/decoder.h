/* A library that turns a file into grey pages. Whatever fails here ends in give_up(). */
#pragma once

#include "base/span.h"
#include "vision/decode/notes.h"
#include "vision/image.h"

struct pages {
    unsigned count;
    bool numbered;           /* even if there is only one */
    struct page_notes notes; /* about the page last drawn */
    struct span file;        /* which is also the standard input */
    void *state;             /* the decoder's own */
};

struct decoder {
    /* Loads the library, which is done before the process is confined. May be NULL. */
    void (*load)(void);
    /* Fills in the rest from `file`. */
    void (*open)(struct pages *pages);
    /* Pages are asked for in order, from 0. */
    struct image (*draw)(struct pages *pages, unsigned page);
};

extern const struct decoder raster_decoder, tiff_decoder, heif_decoder, pdf_decoder;

#define DAMAGED_PICTURE \
    "the picture is damaged or cut short, or is of a kind that cannot be decoded"

/* A larger picture is halved until it has no more, which leaves ample for any grid on it. */
enum { WORKING_PIXELS = 9000000 };

/* Gives up if that is more than PICTURE_MAX_MEGAPIXELS. */
void check_pixels(int64_t width, int64_t height);
/* From bytes of red, green, blue and alpha, with `stride` of them from one row to the next. */
struct image grey_of_rgba(const uint8_t *rgba, int width, int height, size_t stride);

/* The weights are those of JPEG's luminance, in 256ths. */
static inline uint8_t grey_for(uint8_t red, uint8_t green, uint8_t blue)
{
    return (uint8_t)((77 * red + 150 * green + 29 * blue) >> 8);
}
