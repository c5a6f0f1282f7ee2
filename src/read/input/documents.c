#include "read/input/documents.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "read/chars.h"
#include "read/input/decoder.h"
#include "read/input/encoding.h"
#include "read/input/gzip.h"
#include "read/input/members.h"
#include "read/input/workbook.h"
#include "read/picture/signature.h"

static size_t read_file(struct byte_stream *stream, char *bytes, size_t room)
{
    struct documents *documents = CONTAINER_OF(stream, struct documents, file);
    if (documents->at_end || has_fault(&documents->fault))
        return 0;
    const ssize_t got = TEMP_FAILURE_RETRY(read(documents->fd, bytes, room));
    if (got < 0) {
        documents->fault.error = errno;
        return 0;
    }
    documents->at_end = got == 0; /* a terminal would wait for more after its end */
    documents->bytes_read += (uint64_t)got;
    return (size_t)got;
}

void documents_init(struct documents *documents, int fd, const struct read_options *options)
{
    memset(documents, 0, offsetof(struct documents, file));
    documents->read = documents_read;
    documents->next_row = documents_next_row;
    documents->options = options;
    documents->fd = fd;
    documents->fault.stays_light = options->stays_light;
    documents->parts_left = options->max_file_size;
    byte_stream_init(&documents->file, read_file, &documents->fault, options->max_file_size);
    struct stat file;
    if (fstat(fd, &file) != 0) {
        documents->fault.error = errno;
    } else if (S_ISREG(file.st_mode)) {
        documents->on_disk = true;
        documents->size = (uint64_t)file.st_size;
        if (documents->size > options->max_file_size)
            fault_set(&documents->fault, TOO_LARGE);
    }
}

/* Makes a document of bytes that are packed no further. */
static bool open_text(struct documents *documents, struct byte_stream *bytes)
{
    const struct span head = byte_stream_peek(bytes);
    const enum picture_kind picture = picture_kind_of(head);
    if (picture != NO_PICTURE) {
        fault_if_heavy(&documents->fault, HEAVY_BYTES); /* even a small one, once it is decoded */
        documents->medium = picture == PICTURE_PDF ? MEDIUM_PDF : MEDIUM_PICTURE;
        documents->text = bytes;
        return true;
    }
    const char *encoding = encoding_of(head, documents->options->encoding, &documents->fault);
    if (encoding && !(bytes = documents->decoder = decoder_open(bytes, encoding, span_of(""))))
        return false;
    if (!describe_binary(head, byte_stream_peek(bytes), &documents->refusal))
        documents->text = bytes;
    return true;
}

/* What is wrong with a workbook ends only that, and not the archive that it is in. */
static void refuse_workbook(struct documents *documents)
{
    text_add(&documents->refusal, documents->fault.cause);
    documents->fault.cause[0] = '\0';
    documents->workbook_refused = true;
}

static bool next_sheet(struct documents *documents)
{
    if (documents->workbook && !documents->workbook_refused &&
        workbook_next_sheet(documents->workbook, &documents->part.sheet)) {
        documents->medium = MEDIUM_WORKBOOK;
        return true;
    }
    workbook_close(documents->workbook);
    documents->workbook = NULL;
    documents->part.sheet = (struct span){0};
    if (has_fault(&documents->fault))
        refuse_workbook(documents);
    return documents->refusal.length;
}

static size_t read_held(struct byte_stream *stream, char *bytes, size_t room)
{
    struct documents *documents = CONTAINER_OF(stream, struct documents, replay);
    const size_t length = MIN(room, documents->held.length - documents->replayed);
    if (!length)
        return byte_stream_read(documents->after_held, bytes, room);
    memcpy(bytes, documents->held.data + documents->replayed, length);
    documents->replayed += length;
    return length;
}

/* A zip lists its members at its end. False if that is too far off to hold all before it. */
static bool hold_zip(struct documents *documents, struct byte_stream *zip, struct text *held)
{
    enum { MOST_HELD = 50 << 20, STEP = 64 << 10 };
    held->length = 0;
    for (char *end; held->length <= MOST_HELD && (end = text_reserve(held, STEP));) {
        const size_t got = byte_stream_read(zip, end, STEP);
        if (!got)
            return !has_fault(&documents->fault);
        held->length += got;
        fault_if_heavy(&documents->fault, held->length);
    }
    if (held->failed)
        documents->fault.error = ENOMEM;
    return false;
}

/* Returns false if the zip is no office file. Its start is then in `held`, unless it is on disk. */
static bool open_workbook(struct documents *documents, struct byte_stream *zip, struct text *held)
{
    struct fault *fault = &documents->fault;
    const bool on_disk = zip == &documents->file && documents->on_disk;
    if (!on_disk && !hold_zip(documents, zip, held))
        return false;
    struct package *package =
        package_open(on_disk ? documents->fd : -1, text_span(held), fault, &documents->parts_left);
    documents->workbook = package ? workbook_open(package, fault) : NULL;
    documents->workbook_refused = false;
    return documents->workbook || has_fault(fault);
}

static bool is_zip(struct span head)
{
    return span_starts(head, "PK\3\4");
}

/* As ".DS_Store" and "__MACOSX/._a.txt", which a file manager adds unasked. */
static bool is_hidden(const char *name)
{
    const char *slash = strrchr(name, '/');
    return (slash ? slash[1] : name[0]) == '.';
}

/* The numbers in such XML must not be taken for puzzles. */
static bool is_office_xml(struct span head)
{
    return span_starts(after_byte_order_mark(head), "<") &&
           (span_has(head, "=\"http://schemas.openxmlformats.org/") ||
            span_has(head, "=\"urn:oasis:names:tc:opendocument:"));
}

/* False if it makes no document. */
static bool open_member(struct documents *documents, struct byte_stream *member)
{
    const struct span head = byte_stream_peek(member);
    if (is_office_xml(head)) {
        if (!documents->had_office_xml)
            text_add(&documents->refusal, "this is part of an office file that is damaged, "
                                          "unpacked, or over 50 MiB and not on a disk");
        documents->had_office_xml = true;
        return documents->refusal.length;
    }
    if (!is_zip(head))
        return open_text(documents, member);
    if (open_workbook(documents, member, &documents->held_member))
        return next_sheet(documents);
    text_add(&documents->refusal, "a zip in an archive must be a whole workbook of up to 50 MiB; "
                                  "unpack it first");
    return true;
}

static bool next_member(struct documents *documents)
{
    const char *name;
    for (struct byte_stream *member; (member = members_next(documents->members, &name));) {
        documents->part.member = (struct span){name, strnlen(name, PATH_MAX)};
        if (!is_hidden(name) && open_member(documents, member))
            return true;
    }
    documents->part.member = (struct span){0};
    return false;
}

static bool open_first(struct documents *documents)
{
    const uint64_t most = documents->options->max_file_size;
    struct byte_stream *bytes = &documents->file;
    if (is_gzip(byte_stream_peek(bytes)) && !(bytes = documents->gzip = gzip_open(bytes, most)))
        return false;
    const struct span head = byte_stream_peek(bytes);
    if (is_plain_text(head) || picture_kind_of(head) != NO_PICTURE)
        return open_text(documents, bytes);
    if (is_zip(head)) {
        if (open_workbook(documents, bytes, &documents->held))
            return next_sheet(documents);
        documents->after_held = bytes;
        bytes = &documents->replay;
        byte_stream_init(bytes, read_held, &documents->fault, UINT64_MAX);
    }
    documents->members = members_open(bytes, most);
    return documents->members && next_member(documents);
}

void documents_next(struct documents *documents)
{
    decoder_close(documents->decoder);
    documents->text = documents->decoder = NULL;
    documents->refusal.length = 0;
    documents->medium = MEDIUM_TEXT;
    const bool opened = !documents->begun ? open_first(documents)
                                          : (documents->workbook && next_sheet(documents)) ||
                                                (documents->members && next_member(documents));
    documents->begun = true;
    documents->exhausted = !opened || (!documents->members && !documents->workbook);
    if (documents->refusal.failed)
        documents->fault.error = ENOMEM;
}

bool documents_next_row(struct documents *documents, struct cell_row *row)
{
    if (documents->workbook_refused)
        return false;
    const bool found = workbook_next_row(documents->workbook, row);
    if (has_fault(&documents->fault))
        refuse_workbook(documents);
    return found;
}

bool documents_may_go_on(const struct documents *documents)
{
    return !documents->exhausted && !has_fault(&documents->fault);
}

/* ASCII needs no decoder, so 8-bit text gets one only at the first stretch that is not ASCII. */
static size_t read_stretch(struct documents *documents, char *bytes, size_t room)
{
    const struct span got = {bytes,
                             documents->text ? byte_stream_read(documents->text, bytes, room) : 0};
    if (documents->decoder || documents->medium != MEDIUM_TEXT || is_ascii(got))
        return got.length;
    documents->text = documents->decoder = decoder_open(documents->text, NULL, got);
    return documents->text ? byte_stream_read(documents->text, bytes, room) : 0;
}

size_t documents_read(struct documents *documents, char *bytes, size_t room, bool *ended)
{
    enum { LEAST_ROOM = 64 };
    size_t length = 0;
    /* From a disk it reads on to the end, so that a small file takes one step. */
    do {
        const size_t got = read_stretch(documents, bytes + length, room - length);
        *ended = got == 0;
        length += got;
    } while (documents->on_disk && !*ended && room - length >= LEAST_ROOM);
    return length;
}

void documents_close(struct documents *documents)
{
    decoder_close(documents->decoder);
    workbook_close(documents->workbook);
    members_close(documents->members);
    gzip_close(documents->gzip);
    text_free(&documents->held);
    text_free(&documents->held_member);
    text_free(&documents->refusal);
}
