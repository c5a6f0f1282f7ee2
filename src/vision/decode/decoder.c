#include "vision/decode/decoder.h"

#include "vision/report.h"

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

void check_pixels(int64_t width, int64_t height)
{
    if ((double)width * (double)height > PICTURE_MAX_MEGAPIXELS * 1e6)
        give_up("the picture has %lld by %lld pixels, and the limit is %d megapixels",
                (long long)width, (long long)height, PICTURE_MAX_MEGAPIXELS);
}

/* White, unless most of the picture is transparent and nearly all that is drawn on it is light. */
static uint8_t backdrop_for(const uint8_t *rgba, int width, int height, size_t stride)
{
    size_t light = 0, opaque = 0;
    for (int y = 0; y < height; y++, rgba += stride)
        for (const uint8_t *pixel = rgba; pixel < rgba + CHANNELS * width; pixel += CHANNELS) {
            opaque += pixel[ALPHA] > INT8_MAX;
            light += MIN(pixel[ALPHA], pixel[GREEN]) > INT8_MAX;
        }
    return 20 * light > 19 * opaque && 4 * light < (size_t)width * (size_t)height ? 0 : UINT8_MAX;
}

struct image grey_of_rgba(const uint8_t *rgba, int width, int height, size_t stride)
{
    const uint8_t backdrop = backdrop_for(rgba, width, height, stride);
    const struct image image = image_create(width, height, 1);
    for (int y = 0; y < height; y++, rgba += stride) {
        uint8_t *restrict out = image.pixels + y * width;
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = rgba + CHANNELS * x;
            const int grey = grey_for(pixel[RED], pixel[GREEN], pixel[BLUE]), alpha = pixel[ALPHA];
            out[x] = (uint8_t)((grey * alpha + backdrop * (UINT8_MAX - alpha)) / UINT8_MAX);
        }
    }
    return image;
}
