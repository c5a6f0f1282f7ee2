#include "base/compress.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>

#include "base/io.h"
#include "base/loader.h"

// clang-format off
#define ARCHIVE_FUNCTIONS(F) \
    F(archive_write_new) F(archive_write_add_filter_gzip) F(archive_write_add_filter_zstd) \
    F(archive_write_set_format_raw) F(archive_write_set_bytes_per_block) F(archive_write_open) \
    F(archive_write_header) F(archive_write_data) F(archive_write_close) F(archive_write_free) \
    F(archive_entry_new) F(archive_entry_set_filetype) F(archive_entry_free)
// clang-format on
DEFINE_LIBRARY(lib, "libarchive.so.13", ARCHIVE_FUNCTIONS);

struct compressor {
    struct archive *archive;
    int fd;
    int error; /* once set, nothing more is written */
};

/* It never fails in libarchive's eyes, which would then leak the filter's memory. */
static la_ssize_t write_out(struct archive *archive, void *context, const void *bytes, size_t size)
{
    (void)archive;
    struct compressor *compressor = context;
    if (!compressor->error)
        compressor->error = write_all(compressor->fd, (struct span){bytes, size});
    return (la_ssize_t)size;
}

static int outcome(const struct compressor *compressor, bool worked)
{
    return compressor->error ? compressor->error : worked ? 0 : ENOMEM;
}

static bool begin(struct compressor *compressor, enum compression compression)
{
    struct archive *archive = compressor->archive = lib.archive_write_new();
    struct archive_entry *entry = lib.archive_entry_new();
    if (entry)
        lib.archive_entry_set_filetype(entry, AE_IFREG);
    int (*add_filter)(struct archive *) = compression == COMPRESSION_GZIP
                                              ? lib.archive_write_add_filter_gzip
                                              : lib.archive_write_add_filter_zstd;
    const bool begun = archive && entry && add_filter(archive) == ARCHIVE_OK &&
                       lib.archive_write_set_format_raw(archive) == ARCHIVE_OK &&
                       lib.archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
                       lib.archive_write_open(archive, compressor, NULL, write_out, NULL) == 0 &&
                       lib.archive_write_header(archive, entry) == ARCHIVE_OK;
    lib.archive_entry_free(entry);
    return begun;
}

int compressor_open(int fd, enum compression compression, struct compressor **opened)
{
    *opened = NULL;
    if (library_load(&lib_library))
        return ELIBACC;
    struct compressor *compressor = calloc(1, sizeof *compressor);
    if (!compressor)
        return ENOMEM;
    compressor->fd = fd;
    const int error = outcome(compressor, begin(compressor, compression));
    if (error)
        compressor_free(compressor);
    else
        *opened = compressor;
    return error;
}

int compressor_write(struct compressor *compressor, struct span bytes)
{
    return outcome(compressor, bytes.length == 0 ||
                                   lib.archive_write_data(compressor->archive, bytes.data,
                                                          bytes.length) == (ssize_t)bytes.length);
}

int compressor_finish(struct compressor *compressor)
{
    return outcome(compressor, lib.archive_write_close(compressor->archive) == ARCHIVE_OK);
}

void compressor_free(struct compressor *compressor)
{
    if (!compressor)
        return;
    compressor->error = ECANCELED;
    if (compressor->archive)
        (void)lib.archive_write_free(compressor->archive);
    free(compressor);
}
