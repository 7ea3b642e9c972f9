// One row for each language that can be read.
#include "frontend/frontend.h"

// clang-format off
const SourceLanguage source_languages[] = {
    {0},
};
// clang-format on
