/* Tells pictures and PDF files by their first bytes. */
#pragma once

#include "base/span.h"

enum picture_kind { NO_PICTURE, PICTURE_RASTER, PICTURE_TIFF, PICTURE_HEIF, PICTURE_PDF };

enum picture_kind picture_kind_of(struct span head);
