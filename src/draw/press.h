/* A canvas that makes a PDF or a PNG with cairo and pango, which are loaded when first needed. */
#pragma once

#include "base/text.h"
#include "draw/canvas.h"

enum press_format { PRESS_PDF, PRESS_PNG };

struct press_run {
    enum press_format format;
    struct extent page;
    size_t pages;
    const char *title; /* for a PDF's properties; may be empty */
    struct text *out;
};

/* NULL if PDF and PNG can be made, or else a sentence for the user. Ask before press_begin(). */
const char *press_load(void);
/* NULL if memory has run out. `run` must outlast the canvas. */
struct canvas *press_begin(const struct press_run *run);
/* Finishes the file and frees the canvas. Returns NULL, or what went wrong. */
const char *press_end(struct canvas *canvas);
