// Takes apart words that are built from pieces, such as `usampler2DArray`.
#ifndef SHX_BASE_PREFIX_H
#define SHX_BASE_PREFIX_H

#include <stdbool.h>

// Moves past the prefix if the word starts with it.
static inline bool skip_prefix(const char **word, const char *prefix) {
    const char *at = *word;
    while (*prefix)
        if (*at++ != *prefix++) return false;
    *word = at;
    return true;
}

#endif
