#include "cli/endings.h"

static const struct {
    const char *ending;
    enum compression compression;
} compressions[] = {{"gz", COMPRESSION_GZIP}, {"zst", COMPRESSION_ZSTD}};

static const struct {
    const char *ending, *format;
} other_spellings[] = {{"htm", "html"}, {"ndjson", "jsonl"}};

static const char foreign_endings[] =
    "arrow avro db feather h5 hdf5 mat npy npz orc parquet pickle pkl pt safetensors sqlite "
    "toml tsv xml yaml yml "
    "doc docx numbers odp ods odt pptx rtf xls xlsb xlsm "
    "avif bmp eps gif heic jpeg jpg pbm pgm pnm ppm ps tif tiff webp "
    "7z br bz2 lz4 lzma rar tar tgz xz zip";

/* Takes the last ending off the name. */
static struct span cut_ending(struct span *name)
{
    const char *dot = memrchr(name->data, '.', name->length);
    if (!dot)
        return span_of("");
    const struct span ending = span_between(dot + 1, span_end(*name));
    *name = span_between(name->data, dot);
    return ending;
}

static const struct format *format_with(struct span ending)
{
    for (size_t i = 0; i < COUNT_OF(other_spellings); i++)
        if (span_is(ending, other_spellings[i].ending))
            ending = span_of(other_spellings[i].format);
    for (const struct format *const *format = formats; *format; format++)
        if (!(*format)->plain && span_is(ending, (*format)->extension))
            return *format;
    return NULL;
}

static bool is_foreign(struct span ending)
{
    struct span rest = span_of(foreign_endings);
    for (struct span word; (word = span_word(&rest, " ")).length;)
        if (names_match(word, ending))
            return true;
    return false;
}

struct endings endings_of(const char *path)
{
    struct span name = span_of(path ? basename(path) : "");
    struct endings endings = {.kind = cut_ending(&name)};
    for (size_t i = 0; i < COUNT_OF(compressions) && !endings.is_compressed; i++)
        if (span_is(endings.kind, compressions[i].ending))
            endings = (struct endings){cut_ending(&name), .is_compressed = true,
                                       .compression = compressions[i].compression};
    endings.format = format_with(endings.kind);
    endings.is_foreign = !endings.format && is_foreign(endings.kind);
    return endings;
}
