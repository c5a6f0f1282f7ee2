#include "read/input/members.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>

#include "base/loader.h"

// clang-format off
#define ARCHIVE_FUNCTIONS(F) \
    F(archive_read_new) F(archive_read_open) F(archive_read_next_header) F(archive_read_data) \
    F(archive_read_free) F(archive_error_string) F(archive_format) \
    F(archive_entry_pathname) F(archive_entry_filetype) \
    F(archive_read_support_filter_xz) F(archive_read_support_filter_zstd) \
    F(archive_read_support_filter_bzip2) F(archive_read_support_filter_lz4) \
    F(archive_read_support_format_zip_streamable) F(archive_read_support_format_tar) \
    F(archive_read_support_format_raw) F(archive_read_support_format_empty)
// clang-format on
DEFINE_LIBRARY(lib, "libarchive.so.13", ARCHIVE_FUNCTIONS);

struct members {
    struct byte_stream stream, *packed;
    struct archive *archive;
    bool in_member;
    char bytes[32 << 10];
};

static la_ssize_t read_packed(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct members *members = context;
    *bytes = members->bytes;
    return (la_ssize_t)byte_stream_read(members->packed, members->bytes, sizeof members->bytes);
}

static void note_damage(struct members *members)
{
    const char *said = lib.archive_error_string(members->archive);
    fault_set(members->stream.fault, "the packed file cannot be read: %.*s",
              said ? (int)strcspn(said, "\n") : 99, said ? said : "it is truncated or damaged");
}

static size_t read_member(struct byte_stream *stream, char *bytes, size_t room)
{
    struct members *members = CONTAINER_OF(stream, struct members, stream);
    if (!members->in_member || has_fault(stream->fault))
        return 0;
    const la_ssize_t got = lib.archive_read_data(members->archive, bytes, room);
    if (got < 0)
        note_damage(members);
    members->in_member = got > 0;
    return got > 0 ? (size_t)got : 0;
}

/* A zip in an xz file is left whole, since it may be a workbook. */
static bool support_all(struct archive *archive, bool is_zip)
{
    int (*const supports[])(struct archive *) = {
        lib.archive_read_support_filter_xz,    lib.archive_read_support_filter_zstd,
        lib.archive_read_support_filter_bzip2, lib.archive_read_support_filter_lz4,
        lib.archive_read_support_format_tar,   lib.archive_read_support_format_raw,
        lib.archive_read_support_format_empty,
    };
    for (size_t i = 0; i < COUNT_OF(supports); i++)
        if (supports[i](archive) == ARCHIVE_FATAL)
            return false;
    return !is_zip || lib.archive_read_support_format_zip_streamable(archive) != ARCHIVE_FATAL;
}

struct members *members_open(struct byte_stream *packed, uint64_t most)
{
    const char *failure = library_load(&lib_library);
    if (failure) {
        fault_set(packed->fault, "%s", failure);
        return NULL;
    }
    struct members *members = calloc(1, sizeof *members);
    if (!members || !(members->archive = lib.archive_read_new()) ||
        !support_all(members->archive, span_starts(byte_stream_peek(packed), "PK"))) {
        packed->fault->error = ENOMEM;
        members_close(members);
        return NULL;
    }
    members->packed = packed;
    byte_stream_init(&members->stream, read_member, packed->fault, most);
    if (lib.archive_read_open(members->archive, members, NULL, read_packed, NULL) != ARCHIVE_OK)
        note_damage(members);
    return members;
}

struct byte_stream *members_next(struct members *members, const char **name)
{
    struct byte_stream *stream = &members->stream;
    for (;;) {
        byte_stream_drain(stream); /* so that what is left out counts against the limit too */
        if (has_fault(stream->fault))
            return NULL;
        struct archive_entry *entry;
        const int code = lib.archive_read_next_header(members->archive, &entry);
        if (code == ARCHIVE_EOF) {
            byte_stream_drain(members->packed); /* gzip's CRC comes after the end of a tar */
            return NULL;
        }
        if (code != ARCHIVE_OK && code != ARCHIVE_WARN) { /* it warns of a name's encoding */
            note_damage(members);
            return NULL;
        }
        members->in_member = true;
        if (lib.archive_entry_filetype(entry) != AE_IFREG)
            continue;
        *name = lib.archive_entry_pathname(entry);
        if (!*name || lib.archive_format(members->archive) == ARCHIVE_FORMAT_RAW)
            *name = "";
        byte_stream_init(stream, read_member, stream->fault, stream->left);
        return stream;
    }
}

void members_close(struct members *members)
{
    if (members && members->archive)
        (void)lib.archive_read_free(members->archive);
    free(members);
}
