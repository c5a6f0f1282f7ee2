/* JPEG, PNG, WebP, BMP, GIF and PNM, through Leptonica. */
#include <leptonica/allheaders.h>
#include <string.h>

#include "vision/decode/decoder.h"
#include "vision/report.h"

static const uint8_t *bytes_of(const struct pages *pages)
{
    return (const uint8_t *)pages->file.data;
}

static int format_of(const struct pages *pages)
{
    enum { SIGNATURE_BYTES = 12 };
    int format;
    if (pages->file.length < SIGNATURE_BYTES || findFileFormatBuffer(bytes_of(pages), &format))
        give_up(DAMAGED_PICTURE);
    return format;
}

/* From the header alone. Leptonica would decode all of a GIF or a BMP to tell. */
static int64_t count_pixels(const struct pages *pages, int format)
{
    const uint8_t *bytes = bytes_of(pages);
    const size_t length = pages->file.length;
    int32_t size[2] = {0};
    int failed = 0;
    if (format == IFF_GIF) {
        size[0] = bytes[6] | bytes[7] << 8;
        size[1] = bytes[8] | bytes[9] << 8;
    } else if (format == IFF_BMP && length >= 18 + sizeof size) {
        memcpy(size, bytes + 18, sizeof size);
        size[0] = (int32_t)le32toh((uint32_t)size[0]);
        size[1] = (int32_t)le32toh((uint32_t)size[1]);
    } else {
        failed = pixReadHeaderMem(bytes, length, NULL, &size[0], &size[1], NULL, NULL, NULL);
    }
    check_pixels(llabs(size[0]), llabs(size[1]));
    if (failed)
        give_up(DAMAGED_PICTURE);
    return llabs((int64_t)size[0] * size[1]);
}

/* The decoder makes a smaller picture for less work. It also warns of harmless quirks, which some
 * phones' files have, so only a file that also lacks its end counts as damaged. */
static PIX *read_jpeg(struct pages *pages, int64_t pixels)
{
    int reduction = 1, warnings = 0;
    while (reduction < 8 && pixels > (int64_t)WORKING_PIXELS * reduction * reduction)
        reduction *= 2;
    /* CMYK has no luminance to take by itself. */
    PIX *pix = pixReadMemJpeg(bytes_of(pages), pages->file.length, 0, reduction, &warnings,
                              L_JPEG_READ_LUMINANCE | L_JPEG_CONTINUE_WITH_BAD_DATA)
                   ?: pixReadMemJpeg(bytes_of(pages), pages->file.length, 0, reduction, &warnings,
                                     L_JPEG_CONTINUE_WITH_BAD_DATA);
    const struct span later = span_after(pages->file, pages->file.length / 4);
    if (warnings && !memmem(later.data, later.length, "\xFF\xD9", 2))
        give_up(DAMAGED_PICTURE);
    pages->notes.flawed = warnings > 0;
    return pix;
}

static struct image grey_of(PIX *pix)
{
    const bool has_alpha = pixGetDepth(pix) == 32 && pixGetSpp(pix) == 4;
    PIX *plain = must_have(has_alpha ? pixClone(pix) : pixConvertTo8(pix, FALSE));
    pixDestroy(&pix);
    pixEndianByteSwap(plain); /* from words, whose highest byte comes first */
    const uint8_t *bytes = (const uint8_t *)pixGetData(plain);
    const int width = pixGetWidth(plain), height = pixGetHeight(plain);
    const size_t stride = sizeof(uint32_t) * (size_t)pixGetWpl(plain);
    const struct image image =
        has_alpha ? grey_of_rgba(bytes, width, height, stride) : image_create(width, height, 1);
    for (int y = 0; y < height && !has_alpha; y++, bytes += stride)
        memcpy(image.pixels + y * width, bytes, (size_t)width);
    pixDestroy(&plain);
    return image;
}

static void open_raster(struct pages *pages)
{
    setMsgSeverity(L_SEVERITY_NONE);
    pages->count = 1;
}

static struct image draw_raster(struct pages *pages, unsigned page MAYBE_UNUSED)
{
    const int format = format_of(pages);
    const int64_t pixels = count_pixels(pages, format);
    PIX *pix = format == IFF_JFIF_JPEG ? read_jpeg(pages, pixels)
                                       : pixReadMem(bytes_of(pages), pages->file.length);
    if (!pix)
        give_up(DAMAGED_PICTURE);
    return grey_of(pix);
}

const struct decoder raster_decoder = {.open = open_raster, .draw = draw_raster};
