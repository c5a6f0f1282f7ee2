/* Drawing a book's pages, or one figure as a picture by itself. */
#pragma once

#include "base/turn.h"
#include "draw/book.h"

/* Returns false if the turn has ended first. */
bool draw_pages(struct canvas *canvas, const struct book *book, struct turn *turn);

/* The title may be empty. The picture has one page, of this extent. */
struct extent lone_extent(const struct figure *figure, const char *title);
void draw_lone(struct canvas *canvas, const struct figure *figure, const char *title);
