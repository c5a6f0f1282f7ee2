#include "read/input/documents.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/escape.h"
#include "read/input/encoding.h"
#include "read/input/gzip.h"
#include "read/input/members.h"
#include "read/input/workbook.h"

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
    documents->options = options;
    documents->fd = fd;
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
    const char *encoding =
        encoding_of(byte_stream_peek(bytes), documents->options->encoding, &documents->fault);
    if (encoding && !(bytes = documents->decoder = decoder_open(bytes, encoding)))
        return false;
    if (!describe_binary(byte_stream_peek(bytes), &documents->refusal))
        documents->text = bytes;
    return true;
}

static bool next_sheet(struct documents *documents)
{
    unsigned number = 1;
    documents->text =
        has_fault(&documents->fault) ? NULL : workbook_next_sheet(documents->workbook, &number);
    if (number > 1)
        text_format(&documents->name, "sheet %u", number);
    return documents->text;
}

/* `name` and `part` are the first member that shows the archive to be an office file. */
static bool open_workbook(struct documents *documents, const char *name, struct byte_stream *part)
{
    documents->workbook = workbook_create(&documents->fault);
    if (!documents->workbook)
        return false;
    for (; part; part = members_next(documents->members, &name))
        workbook_add_part(documents->workbook, name, part);
    if (next_sheet(documents))
        return true;
    fault_set(&documents->fault,
              "this office file has no sheet with anything in it; save the puzzles as text");
    return false;
}

/* As ".DS_Store" and "__MACOSX/._a.txt", which a file manager adds unasked. */
static bool is_hidden(const char *name)
{
    const char *slash = strrchr(name, '/');
    return (slash ? slash[1] : name[0]) == '.';
}

static bool next_member(struct documents *documents)
{
    const char *name;
    for (struct byte_stream *member; (member = members_next(documents->members, &name));) {
        if (is_office_part(name))
            return open_workbook(documents, name, member);
        if (!is_hidden(name)) {
            escape_plain(&documents->name, (struct span){name, strnlen(name, MAX_NAME_BYTES)});
            return open_text(documents, member);
        }
    }
    return false;
}

static bool open_first(struct documents *documents)
{
    const uint64_t most = documents->options->max_file_size;
    struct byte_stream *bytes = &documents->file;
    if (is_gzip(byte_stream_peek(bytes)) && !(bytes = documents->gzip = gzip_open(bytes, most)))
        return false;
    if (is_plain_text(byte_stream_peek(bytes)))
        return open_text(documents, bytes);
    documents->members = members_open(bytes, most);
    return documents->members && next_member(documents);
}

void documents_next(struct documents *documents)
{
    decoder_close(documents->decoder);
    documents->text = documents->decoder = NULL;
    documents->name.length = documents->refusal.length = 0;
    const bool opened = !documents->begun     ? open_first(documents)
                        : documents->workbook ? next_sheet(documents)
                                              : next_member(documents);
    documents->begun = true;
    documents->exhausted = !opened || !documents->members;
}

bool documents_may_go_on(const struct documents *documents)
{
    return !documents->exhausted && !has_fault(&documents->fault);
}

size_t documents_read(struct documents *documents, char *bytes, size_t room, bool *ended)
{
    enum { LEAST_ROOM = 64 };
    size_t length = 0;
    /* From a disk it reads on to the end, so that a small file takes one step. */
    do {
        const size_t got =
            documents->text ? byte_stream_read(documents->text, bytes + length, room - length) : 0;
        *ended = got == 0;
        length += got;
    } while (documents->on_disk && !*ended && room - length >= LEAST_ROOM);
    return length;
}

void documents_close(struct documents *documents)
{
    decoder_close(documents->decoder);
    workbook_destroy(documents->workbook);
    members_close(documents->members);
    gzip_close(documents->gzip);
    text_free(&documents->name);
    text_free(&documents->refusal);
}
