/* What we parse of pictures ourselves: their first bytes, the helper's findings, and the pixels. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "read/picture/signature.h"
#include "vision/page.h"
#include "vision/report.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* These stand in for vision/report.c. Whatever the helper reports, the reader must admit. */
void report(const struct finding *finding)
{
    struct finding sent = *finding;
    sent.version = FINDING_VERSION;
    assert(finding_admit(&sent));
}

void report_error(uint32_t page MAYBE_UNUSED, const char *format MAYBE_UNUSED, ...)
{
}

void *must_have(void *pointer)
{
    assert(pointer);
    return pointer;
}

void *allocate(size_t count, size_t size)
{
    return must_have(calloc(MAX(count, 1), size));
}

static void admit(const uint8_t *data, size_t size)
{
    struct finding finding = {0};
    memcpy(&finding, data, MIN(size, sizeof finding));
    if (finding_admit(&finding) && finding.kind == FINDING_PUZZLE)
        for (unsigned cell = 0; cell < shape_cells(finding.shape); cell++)
            assert(cell < FINDING_CELLS && finding.cells[cell] <= finding.shape.size);
}

/* Chance would never draw a grid, so the first bytes rule one, and the others paint over it. */
enum { WIDTH, HEIGHT, PITCH, CELLS, SHEAR, PAPER, INK, RULING_BYTES };
enum { LEFT, TOP, SIDES, GREY, PATCH_BYTES };

static struct image draw(const uint8_t *data, size_t size)
{
    const struct image image = image_create(1 + data[WIDTH], 1 + data[HEIGHT], 1);
    const int pitch = 10 + data[PITCH] % 16, side = pitch * (3 + data[CELLS] % 10);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            const int across = x - y * data[SHEAR] / 1024;
            const bool ruled =
                across >= 0 && MAX(across, y) <= side && !(across % pitch && y % pitch);
            image.pixels[y * image.width + x] = data[ruled ? INK : PAPER];
        }
    for (size_t i = RULING_BYTES; i + PATCH_BYTES <= size; i += PATCH_BYTES) {
        const uint8_t *patch = data + i;
        for (int y = patch[TOP]; y < MIN(patch[TOP] + patch[SIDES] / 16, image.height); y++)
            for (int x = patch[LEFT]; x < MIN(patch[LEFT] + patch[SIDES] % 16, image.width); x++)
                image.pixels[y * image.width + x] = patch[GREY];
    }
    return image;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < RULING_BYTES)
        return 0;
    (void)picture_kind_of((struct span){(const char *)data, size});
    admit(data, size);
    struct page_reader reader = {0};
    read_page(&reader, 0, draw(data, size));
    read_pages_end(&reader);
    return 0;
}
