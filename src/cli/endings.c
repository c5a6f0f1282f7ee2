#include "cli/endings.h"

static const struct {
    const char *ending;
    enum compression compression;
} compressions[] = {{"gz", COMPRESSION_GZIP}, {"zst", COMPRESSION_ZSTD}};

static const struct {
    const char *ending, *format;
} other_spellings[] = {{"htm", "html"}, {"ndjson", "jsonl"}, {"jsonlines", "jsonl"}};

/* Kinds of file that are not written. `gz` and `zst` are, but not inside one another. */
static const char foreign_endings[] =
    "arrow avro bson cbor db dta duckdb feather h5 hdf hdf5 ipc joblib mat msgpack nc npy npz orc "
    "parq parquet pickle pkl pq pt pth rda rdata rds safetensors sav sqlite sqlite3 tfrecord "
    "ipynb opensudoku sql tex toml tsv xhtml xml yaml yml "
    "doc docx epub fods numbers odp ods odt ppt pptx rtf xls xlsb xlsm "
    "avif bmp eps gif heic heif jpeg jpg jxl pbm pgm pnm ppm ps svgz tif tiff webp "
    "7z br bz2 gz gzip lz lz4 lzma lzo rar tar tbz2 tgz txz xz zip zst zstd";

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
