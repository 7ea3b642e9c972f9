// One row for each language that can be read.
#include "frontend/frontend.h"

// clang-format off
const SourceLanguage source_languages[] = {
    {"hlsl", read_hlsl, NULL},
    {"reshade", read_reshade, NULL},
    {0},
};
// clang-format on
