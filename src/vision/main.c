/* sudokud-vision, the helper that reads the puzzles in a picture. See read/picture/finding.h. */
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "read/picture/finding.h"
#include "read/picture/signature.h"
#include "vision/confine.h"
#include "vision/decode/decoder.h"
#include "vision/page.h"
#include "vision/report.h"

static const struct decoder *const decoders[] = {[NO_PICTURE] =
                                                     &raster_decoder, /* which refuses it */
                                                 [PICTURE_RASTER] = &raster_decoder,
                                                 [PICTURE_TIFF] = &tiff_decoder,
                                                 [PICTURE_HEIF] = &heif_decoder,
                                                 [PICTURE_PDF] = &pdf_decoder};

static struct span map_input(void)
{
    struct stat file;
    void *bytes = fstat(STDIN_FILENO, &file) == 0
                      ? mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0)
                      : MAP_FAILED;
    if (bytes == MAP_FAILED)
        give_up("the picture cannot be loaded: %s", strerror(errno));
    return (struct span){bytes, (size_t)file.st_size};
}

int main(void)
{
    struct pages pages = {.file = map_input()};
    const struct decoder *decoder = decoders[picture_kind_of(pages.file)];
    if (decoder->load)
        decoder->load();
    confine();
    allow_one_page();
    decoder->open(&pages);
    if (pages.count > PICTURE_MAX_PAGES)
        give_up("the file has %u pages, and the limit is %d pages", pages.count, PICTURE_MAX_PAGES);

    struct page_reader reader = {0};
    for (unsigned i = 0; i < pages.count; i++) {
        const uint32_t page = pages.numbered ? i + 1 : 0;
        const struct image image = image_within(decoder->draw(&pages, i), WORKING_PIXELS);
        reader.notes = pages.notes;
        read_page(&reader, page, image);
        report(&(struct finding){.page = page, .kind = FINDING_PAGE_ENDS});
        allow_one_page();
    }
    read_pages_end(&reader);
    report_end();
}
