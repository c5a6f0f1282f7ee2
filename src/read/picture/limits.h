/* What one picture or PDF may cost. docs/pictures.md states these. */
#pragma once

enum {
    PICTURE_MAX_MEBIBYTES = 512,
    PICTURE_MAX_MEGAPIXELS = 200,
    PICTURE_MAX_PAGES = 1000,
    PICTURE_MEMORY_MEBIBYTES = 2048,
    PAGE_MAX_GRIDS = 100,
    PAGE_PROCESSOR_SECONDS = 20,
    PAGE_SILENT_SECONDS = 120,
};
