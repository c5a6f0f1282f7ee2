/* HEIC, as phones save it, and AVIF, through libheif. Only the main picture is read. */
#include <libheif/heif.h>

#include "base/loader.h"
#include "vision/decode/decoder.h"
#include "vision/report.h"

// clang-format off
#define HEIF_FUNCTIONS(F) \
    F(heif_init) F(heif_context_alloc) F(heif_context_set_max_decoding_threads) \
    F(heif_context_read_from_memory_without_copy) F(heif_context_get_primary_image_handle) \
    F(heif_image_handle_get_width) F(heif_image_handle_get_height) F(heif_decode_image) \
    F(heif_image_get_width) F(heif_image_get_height) F(heif_image_get_plane_readonly) \
    F(heif_image_release)
// clang-format on
DEFINE_LIBRARY(heif, "libheif.so.1", HEIF_FUNCTIONS);

static void check(struct heif_error error)
{
    if (error.code != heif_error_Ok)
        give_up("the picture is damaged or cut short, or cannot be decoded (%s)", error.message);
}

static void load_heif(void)
{
    const char *failure = library_load(&heif_library);
    if (failure)
        give_up("%s", failure);
    check(heif.heif_init(NULL));
}

static void open_heif(struct pages *pages)
{
    struct heif_context *context = must_have(heif.heif_context_alloc());
    struct heif_image_handle *handle;
    heif.heif_context_set_max_decoding_threads(context, 0);
    check(heif.heif_context_read_from_memory_without_copy(context, pages->file.data,
                                                          pages->file.length, NULL));
    check(heif.heif_context_get_primary_image_handle(context, &handle));
    check_pixels(heif.heif_image_handle_get_width(handle),
                 heif.heif_image_handle_get_height(handle));
    pages->count = 1;
    pages->state = handle;
}

static struct image draw_heif(struct pages *pages, unsigned page MAYBE_UNUSED)
{
    struct heif_image *decoded;
    check(heif.heif_decode_image(pages->state, &decoded, heif_colorspace_RGB,
                                 heif_chroma_interleaved_RGBA, NULL));
    int stride;
    const enum heif_channel all = heif_channel_interleaved;
    const uint8_t *rgba = heif.heif_image_get_plane_readonly(decoded, all, &stride);
    if (!rgba)
        give_up(DAMAGED_PICTURE);
    const struct image image =
        grey_of_rgba(rgba, heif.heif_image_get_width(decoded, all),
                     heif.heif_image_get_height(decoded, all), (size_t)stride);
    heif.heif_image_release(decoded);
    return image;
}

const struct decoder heif_decoder = {load_heif, open_heif, draw_heif};
