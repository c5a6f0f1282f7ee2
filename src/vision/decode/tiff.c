/* TIFF, through libtiff. Leptonica reads no tiles, and takes the missing part of a file for black.
 */
#include <endian.h>
#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

#include "vision/decode/decoder.h"
#include "vision/report.h"

static void open_tiff(struct pages *pages)
{
    TIFF *tiff =
        lseek(STDIN_FILENO, 0, SEEK_SET) == 0 ? TIFFFdOpen(STDIN_FILENO, "picture", "r") : NULL;
    if (!tiff)
        give_up(DAMAGED_PICTURE);
    /* A page that is announced but missing is counted too, so that it gets its error. */
    pages->count = 1;
    for (bool found = true; found && !TIFFLastDirectory(tiff); found = TIFFReadDirectory(tiff))
        pages->count++;
    pages->numbered = pages->count > 1;
    pages->state = tiff;
}

static _Noreturn void give_up_at(const struct pages *pages, unsigned page)
{
    report_error(pages->numbered ? page + 1 : 0, DAMAGED_PICTURE);
    report_end();
}

static struct image draw_tiff(struct pages *pages, unsigned page)
{
    enum { STOP_ON_ERROR = 1 };
    TIFF *tiff = pages->state;
    uint32_t width, height;
    uint16_t orientation; /* asking for the file's own leaves the pixels as they are stored */
    if (!TIFFSetDirectory(tiff, (tdir_t)page) || !TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation) || !width || !height)
        give_up_at(pages, page);
    check_pixels(width, height);
    const size_t count = (size_t)width * height;
    uint32_t *rgba = allocate(count, sizeof *rgba);
    if (!TIFFReadRGBAImageOriented(tiff, width, height, rgba, orientation, STOP_ON_ERROR))
        give_up_at(pages, page);
    for (size_t i = 0; i < count; i++)
        rgba[i] = htole32(rgba[i]); /* red is the lowest byte */
    const struct image image =
        grey_of_rgba((const uint8_t *)rgba, (int)width, (int)height, width * sizeof *rgba);
    free(rgba);
    return image;
}

const struct decoder tiff_decoder = {.open = open_tiff, .draw = draw_tiff};
