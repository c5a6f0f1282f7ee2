/* JPEG, PNG, WebP, TIFF, BMP, GIF and PNM, through Leptonica. */
#include <leptonica/allheaders.h>
#include <string.h>

#include "vision/decode/decoder.h"
#include "vision/report.h"

#define DAMAGED "the picture is damaged or cut short, or is of a kind that cannot be decoded"

static const uint8_t *bytes_of(const struct pages *pages)
{
    return (const uint8_t *)pages->file.data;
}

static int format_of(const struct pages *pages)
{
    enum { SIGNATURE_BYTES = 12 };
    int format;
    if (pages->file.length < SIGNATURE_BYTES || findFileFormatBuffer(bytes_of(pages), &format))
        give_up(DAMAGED);
    return format;
}

void check_pixels(int64_t width, int64_t height)
{
    if (width * height > PICTURE_MAX_MEGAPIXELS * INT64_C(1000000))
        give_up("the picture has %lld by %lld pixels, and the limit is %d megapixels",
                (long long)width, (long long)height, PICTURE_MAX_MEGAPIXELS);
}

/* From the header alone. Leptonica would decode all of a GIF or a BMP to tell. */
static int64_t count_pixels(const struct pages *pages, int format, unsigned page)
{
    const uint8_t *bytes = bytes_of(pages);
    const size_t length = pages->file.length;
    int32_t size[2] = {0}, unused;
    int failed = 0;
    if (format == IFF_GIF) {
        size[0] = bytes[6] | bytes[7] << 8;
        size[1] = bytes[8] | bytes[9] << 8;
    } else if (format == IFF_BMP && length >= 18 + sizeof size) {
        memcpy(size, bytes + 18, sizeof size);
        size[0] = (int32_t)le32toh((uint32_t)size[0]);
        size[1] = (int32_t)le32toh((uint32_t)size[1]);
    } else if (L_FORMAT_IS_TIFF(format)) {
        failed = readHeaderMemTiff(bytes, length, (int)page, &size[0], &size[1], &unused, &unused,
                                   NULL, NULL, NULL);
    } else {
        failed = pixReadHeaderMem(bytes, length, NULL, &size[0], &size[1], NULL, NULL, NULL);
    }
    check_pixels(llabs(size[0]), llabs(size[1]));
    if (failed)
        give_up(DAMAGED);
    return llabs((int64_t)size[0] * size[1]);
}

/* The decoder makes a smaller picture for less work. It also warns of harmless quirks, which some
 * phones' files have, so only a file that also lacks its end counts as damaged. */
static PIX *read_jpeg(const struct pages *pages, int64_t pixels)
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
        give_up(DAMAGED);
    return pix;
}

/* White, unless all that is drawn on the transparent picture is light. */
static uint32_t backdrop_for(PIX *pix)
{
    const uint32_t *pixels = pixGetData(pix);
    const size_t count = (size_t)pixGetWpl(pix) * (size_t)pixGetHeight(pix);
    size_t light = 0, dark = 0;
    for (size_t i = 0; i < count; i++)
        if (pixels[i] >> L_ALPHA_SHIFT & 0x80)
            ++*(pixels[i] >> L_GREEN_SHIFT & 0x80 ? &light : &dark);
    return light > 20 * dark && 4 * light < count ? 0 : 0xFFFFFF00;
}

static void replace(PIX **pix, PIX *next)
{
    pixDestroy(pix);
    *pix = must_have(next);
}

static struct image grey_of(PIX *pix)
{
    if (pixGetDepth(pix) == 32 && pixGetSpp(pix) == 4)
        replace(&pix, pixAlphaBlendUniform(pix, backdrop_for(pix)));
    replace(&pix, pixConvertTo8(pix, FALSE));
    const struct image image = image_create(pixGetWidth(pix), pixGetHeight(pix), 1);
    pixEndianByteSwap(pix); /* from words, whose highest byte is the leftmost pixel */
    for (int y = 0; y < image.height; y++)
        memcpy(image.pixels + y * image.width, pixGetData(pix) + y * pixGetWpl(pix),
               (size_t)image.width);
    pixDestroy(&pix);
    return image;
}

static void open_raster(struct pages *pages)
{
    setMsgSeverity(L_SEVERITY_NONE);
    int count = 1;
    if (L_FORMAT_IS_TIFF(format_of(pages))) {
        FILE *stream = must_have(fopenReadFromMemory(bytes_of(pages), pages->file.length));
        if (tiffGetCount(stream, &count) || fclose(stream))
            give_up(DAMAGED);
    }
    pages->count = (unsigned)count;
    pages->numbered = count > 1;
}

static struct image draw_raster(struct pages *pages, unsigned page)
{
    const int format = format_of(pages);
    const int64_t pixels = count_pixels(pages, format, page);
    PIX *pix = format == IFF_JFIF_JPEG ? read_jpeg(pages, pixels)
               : L_FORMAT_IS_TIFF(format)
                   ? pixReadMemTiff(bytes_of(pages), pages->file.length, (int)page)
                   : pixReadMem(bytes_of(pages), pages->file.length);
    if (!pix)
        give_up(DAMAGED);
    return grey_of(pix);
}

const struct decoder raster_decoder = {.open = open_raster, .draw = draw_raster};
