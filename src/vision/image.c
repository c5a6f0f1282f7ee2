#include "vision/image.h"

#include <stdlib.h>

#include "vision/report.h"

struct image image_create(int width, int height, float scale)
{
    return (struct image){width, height, scale, allocate((size_t)width, (size_t)MAX(height, 1))};
}

void image_free(struct image *image)
{
    free(image->pixels);
    image->pixels = NULL;
}

static int clamp(int value, int limit)
{
    return MAX(0, MIN(value, limit - 1));
}

static const uint8_t *row_at(const struct image *image, int y)
{
    return image->pixels + clamp(y, image->height) * image->width;
}

struct image image_blurred(const struct image *image, int radius)
{
    const int width = image->width, span = 2 * radius + 1;
    const uint16_t reciprocal = (uint16_t)(UINT16_MAX / (span * span));
    struct image blurred = image_create(width, image->height, image->scale);
    uint16_t *restrict padded = allocate((size_t)width + (size_t)span, sizeof *padded);
    uint16_t *restrict sums = allocate((size_t)width, sizeof *sums), *columns = padded + radius;
    for (int y = -span; y < image->height; y++) {
        const uint8_t *entering = row_at(image, y + radius),
                      *leaving = row_at(image, y - radius - 1);
        const uint8_t leaves = y >= 0 ? UINT8_MAX : 0;
        for (int x = 0; x < width; x++)
            columns[x] = (uint16_t)(columns[x] + entering[x] - (leaving[x] & leaves));
        if (y < 0)
            continue;
        for (int x = 1; x <= radius; x++)
            columns[-x] = columns[0], columns[width - 1 + x] = columns[width - 1];
        for (int x = 0; x < width; x++)
            sums[x] = (uint16_t)(span * span / 2);
        for (int shift = 0; shift < span; shift++)
            for (int x = 0; x < width; x++)
                sums[x] = (uint16_t)(sums[x] + padded[x + shift]);
        uint8_t *restrict out = blurred.pixels + y * width;
        for (int x = 0; x < width; x++)
            out[x] = (uint8_t)((uint32_t)sums[x] * reciprocal >> 16);
    }
    free(padded);
    free(sums);
    return blurred;
}

/* Also makes 0 of what is no number. */
static float within(float value, int limit)
{
    return value > 0 ? MIN(value, (float)(limit - 1)) : 0;
}

float image_at(const struct image *image, point place)
{
    const float x = within(crealf(place) * image->scale - 0.5F, image->width);
    const float y = within(cimagf(place) * image->scale - 0.5F, image->height);
    const int left = (int)x, top = (int)y, right = MIN(left + 1, image->width - 1);
    const uint8_t *upper = image->pixels + top * image->width;
    const uint8_t *lower = top + 1 < image->height ? upper + image->width : upper;
    const float above =
        (float)upper[left] + (x - (float)left) * (float)(upper[right] - upper[left]);
    const float below =
        (float)lower[left] + (x - (float)left) * (float)(lower[right] - lower[left]);
    return above + (y - (float)top) * (below - above);
}

bool image_holds(const struct image *image, point place)
{
    const float x = crealf(place) * image->scale, y = cimagf(place) * image->scale;
    return x >= 0 && y >= 0 && x <= (float)image->width && y <= (float)image->height;
}

static struct image halved(const struct image *image)
{
    const struct image half = image_create(image->width / 2, image->height / 2, image->scale / 2);
    for (int y = 0; y < half.height; y++) {
        const uint8_t *upper = row_at(image, 2 * y), *lower = row_at(image, 2 * y + 1);
        uint8_t *restrict out = half.pixels + y * half.width;
        for (int x = 0; x < half.width; x++)
            out[x] =
                (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) /
                          4);
    }
    return half;
}

struct image image_within(struct image image, int pixels)
{
    while (image.width * image.height > pixels && MIN(image.width, image.height) > 1) {
        const struct image half = halved(&image);
        image_free(&image);
        image = (struct image){half.width, half.height, 1, half.pixels};
    }
    return image;
}

struct pyramid pyramid_create(struct image full)
{
    enum { LEAST_SIDE = 150 }; /* that leaves a grid's cells a dozen pixels */
    struct pyramid pyramid = {{full}, 1};
    for (; pyramid.count < MOST_LEVELS; pyramid.count++) {
        const struct image *last = &pyramid.levels[pyramid.count - 1];
        if (MIN(last->width, last->height) / 2 < LEAST_SIDE)
            break;
        pyramid.levels[pyramid.count] = halved(last);
    }
    return pyramid;
}

void pyramid_free(struct pyramid *pyramid)
{
    while (pyramid->count)
        image_free(&pyramid->levels[--pyramid->count]);
}

/* Hoare's selection. */
float quantile(float *values, size_t count, float share)
{
    if (count == 0)
        return 0;
    const int wanted = clamp((int)(share * (float)count), (int)count);
    for (int first = 0, last = (int)count - 1; first < last;) {
        const float pivot = values[wanted];
        int low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high) {
                const float swapped = values[low];
                values[low++] = values[high];
                values[high--] = swapped;
            }
        }
        first = high < wanted ? low : first;
        last = wanted < low ? high : last;
    }
    return values[wanted];
}

float median(float *values, size_t count)
{
    return quantile(values, count, 0.5F);
}
