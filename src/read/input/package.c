#include "read/input/package.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <zip.h>

#include "base/io.h"
#include "read/options.h"
#include "read/xml_library.h"

// clang-format off
#define ZIP_FUNCTIONS(F) \
    F(zip_fdopen) F(zip_source_buffer_create) F(zip_source_free) F(zip_open_from_source) \
    F(zip_discard) F(zip_stat) F(zip_fopen) F(zip_fread) F(zip_fclose) F(zip_strerror) \
    F(zip_file_strerror) F(zip_error_init) F(zip_error_code_zip) F(zip_error_fini)
// clang-format on
/* Debian and Ubuntu kept the number 4 for as long as they shipped libzip 1.7. */
DEFINE_LIBRARY(libzip, LIBZIP_VERSION_MINOR < 8 ? "libzip.so.4" : "libzip.so.5", ZIP_FUNCTIONS);

#define TAG_TOO_LONG WORKBOOK_DAMAGED "a tag is longer than 1 MiB"

struct package {
    zip_t *zip;
    struct fault *fault;
    uint64_t *left;    /* of max_file_size */
    uint64_t unpacked; /* of all parts so far */

    /* The part that is being parsed. */
    zip_file_t *file;
    XML_Parser parser; /* NULL after its end */
    const struct part_handlers *handlers;
    void *context;
    struct text *collected;
    unsigned depth, passing_over; /* the depth of the element that is passed over, or 0 */
    size_t unparsed;              /* bytes that expat has had since it last called a handler */
    bool paused, all_read;
};

static zip_t *open_file(int fd, int *code, struct fault *fault)
{
    /* The copy, which libzip takes over, shares its position with the original. */
    const off_t position = lseek(fd, 0, SEEK_CUR);
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (position < 0 || copy < 0)
        fault->error = errno;
    zip_t *zip = has_fault(fault) ? NULL : libzip.zip_fdopen(copy, 0, code);
    if (*code == ZIP_ER_OPEN)
        fault->error = errno;
    if (!zip)
        close_quietly(&copy);
    if (lseek(fd, position, SEEK_SET) < 0)
        fault->error = errno;
    return zip;
}

static zip_t *open_bytes(struct span bytes, int *code)
{
    zip_error_t error;
    libzip.zip_error_init(&error);
    zip_source_t *source = libzip.zip_source_buffer_create(bytes.data, bytes.length, 0, &error);
    zip_t *zip = source ? libzip.zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!zip)
        libzip.zip_source_free(source);
    *code = libzip.zip_error_code_zip(&error);
    libzip.zip_error_fini(&error);
    return zip;
}

struct package *package_open(int fd, struct span bytes, struct fault *fault, uint64_t *left)
{
    const char *failure = library_load(&libzip_library);
    if (failure) {
        fault_set(fault, "%s", failure);
        return NULL;
    }
    int code = ZIP_ER_OK;
    zip_t *zip = fd >= 0 ? open_file(fd, &code, fault) : open_bytes(bytes, &code);
    struct package *package = zip ? malloc(sizeof *package) : NULL;
    if (zip ? !package : code == ZIP_ER_MEMORY)
        fault->error = ENOMEM;
    if (package)
        *package = (struct package){.zip = zip, .fault = fault, .left = left};
    else
        libzip.zip_discard(zip);
    return package;
}

static void end_part(struct package *package)
{
    if (package->parser)
        expat.XML_ParserFree(package->parser);
    if (package->file)
        (void)libzip.zip_fclose(package->file); /* it only repeats the error of a read */
    package->parser = NULL;
    package->file = NULL;
}

void package_close(struct package *package)
{
    if (!package)
        return;
    end_part(package);
    libzip.zip_discard(package->zip);
    free(package);
}

int64_t package_size_of(struct package *package, const char *part)
{
    zip_stat_t found;
    return libzip.zip_stat(package->zip, part, ZIP_FL_NOCASE, &found) == 0
               ? (int64_t)MIN(found.size, UINT32_MAX)
               : -1;
}

uint64_t package_bytes_unpacked(const struct package *package)
{
    return package->unpacked;
}

bool package_part_starts(struct package *package, const char *part, const char *prefix)
{
    char start[128];
    end_part(package);
    package->file = libzip.zip_fopen(package->zip, part, ZIP_FL_NOCASE);
    const int64_t got = package->file ? libzip.zip_fread(package->file, start, sizeof start) : 0;
    return got > 0 && span_starts((struct span){start, (size_t)got}, prefix);
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct package *package = context;
    package->unparsed = 0;
    if (expat.XML_GetCurrentByteCount(package->parser) > MAX_RECORD_BYTES)
        fault_set(package->fault, TAG_TOO_LONG);
    if (++package->depth > DEEPEST_ELEMENT)
        fault_set(package->fault, WORKBOOK_DAMAGED TOO_DEEP);
    if (!package->passing_over &&
        (has_fault(package->fault) ||
         !package->handlers->start(package->context, local_name(name).data, attributes)))
        package->passing_over = package->depth;
}

static void end_element(void *context, const char *name)
{
    struct package *package = context;
    if (!package->passing_over && package->handlers->end && !has_fault(package->fault))
        package->handlers->end(package->context, local_name(name).data);
    if (package->passing_over == package->depth--)
        package->passing_over = 0;
}

static void take_text(void *context, const char *text, int length)
{
    struct package *package = context;
    package->unparsed = 0;
    if (!package->collected || package->passing_over)
        return;
    if (package->collected->length > MAX_RECORD_BYTES)
        fault_set(package->fault, ROW_TOO_LONG);
    else
        text_add_span(package->collected, (struct span){text, (size_t)length});
}

static void declare_entity(void *context, ENTITY_PARAMETERS)
{
    const struct package *package = context;
    fault_set(package->fault, WORKBOOK_DAMAGED HAS_ENTITIES);
    (void)expat.XML_StopParser(package->parser, XML_FALSE);
}

void package_begin(struct package *package, const char *part, const struct part_handlers *handlers,
                   void *context)
{
    end_part(package);
    *package = (struct package){package->zip,      package->fault,       package->left,
                                package->unpacked, .handlers = handlers, .context = context};
    const char *failure = library_load(&expat_library);
    if (failure)
        fault_set(package->fault, "%s", failure);
    else if (!(package->file = libzip.zip_fopen(package->zip, part, ZIP_FL_NOCASE)))
        fault_set(package->fault, "a part of the workbook cannot be read: %s",
                  libzip.zip_strerror(package->zip));
    else if (!(package->parser = expat.XML_ParserCreate(NULL)))
        package->fault->error = ENOMEM;
    if (!package->parser)
        return;
    expat.XML_SetUserData(package->parser, package);
    expat.XML_SetElementHandler(package->parser, start_element, end_element);
    expat.XML_SetCharacterDataHandler(package->parser, take_text);
    expat.XML_SetEntityDeclHandler(package->parser, declare_entity);
}

/* Returns how many bytes it has put into the parser's buffer. */
static int unpack_more(struct package *package)
{
    /* expat scans an unfinished tag from its start each time. Doubling keeps that linear, and is
     * also what expat 2.6 waits for before it looks at such a tag again. */
    const size_t room = MAX(16 << 10, package->unparsed);
    void *bytes = expat.XML_GetBuffer(package->parser, (int)room);
    if (!bytes || !turn_goes_on(package->fault->turn)) {
        package->fault->error = bytes ? ECANCELED : ENOMEM;
        return 0;
    }
    const int64_t got = libzip.zip_fread(package->file, bytes, room);
    if (got < 0) {
        fault_set(package->fault, WORKBOOK_DAMAGED "%s", libzip.zip_file_strerror(package->file));
        return 0;
    }
    if (package->unparsed >= (size_t)2 * MAX_RECORD_BYTES) /* even expat 2.6 has looked by now */
        fault_set(package->fault, TAG_TOO_LONG);
    if ((uint64_t)got > *package->left)
        fault_set(package->fault, TOO_LARGE);
    if ((package->unpacked += (uint64_t)got) > MOST_WORKBOOK_BYTES)
        fault_set(package->fault, WORKBOOK_TOO_LARGE);
    *package->left -= MIN((uint64_t)got, *package->left);
    package->unparsed += (size_t)got;
    package->all_read = got == 0;
    return (int)got;
}

static enum XML_Status parse_more(struct package *package)
{
    if (package->paused) {
        package->paused = false;
        return expat.XML_ResumeParser(package->parser);
    }
    const int got = unpack_more(package);
    return has_fault(package->fault) ? XML_STATUS_OK
                                     : expat.XML_ParseBuffer(package->parser, got, got == 0);
}

bool package_parse(struct package *package)
{
    while (package->parser && !has_fault(package->fault)) {
        const enum XML_Status status = parse_more(package);
        const enum XML_Error code = expat.XML_GetErrorCode(package->parser);
        if (status == XML_STATUS_SUSPENDED)
            return !has_fault(package->fault);
        if (code == XML_ERROR_NO_MEMORY)
            package->fault->error = ENOMEM;
        else if (status == XML_STATUS_ERROR)
            fault_set(package->fault, WORKBOOK_DAMAGED "%s", expat.XML_ErrorString(code));
        if (package->all_read)
            break;
    }
    end_part(package);
    return false;
}

void package_read(struct package *package, const char *part, const struct part_handlers *handlers,
                  void *context)
{
    package_begin(package, part, handlers, context);
    (void)package_parse(package);
}

void package_pause(struct package *package)
{
    if (!package->paused)
        package->paused = expat.XML_StopParser(package->parser, XML_TRUE) == XML_STATUS_OK;
}

void package_collect(struct package *package, struct text *text)
{
    package->collected = text;
}

const char *attribute_of(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(local_name(attributes[0]).data, name) == 0)
            return attributes[1];
    return "";
}
