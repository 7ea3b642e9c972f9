// Turns a file, as people save it, into clean text.
#ifndef SHX_BASE_ENCODING_H
#define SHX_BASE_ENCODING_H

#include "base/text.h"

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

// A byte-order mark names the encoding; otherwise it is UTF-8. Invalid bytes and zeros become U+FFFD, every line end
// becomes \n, and SOURCE_PADDING zeros follow the result.
Text decode_text(Arena *arena, const char *bytes, size_t length);

// The iconv name of the UTF-16 or UTF-32 encoding that a byte-order mark announces, or NULL.
const char *wide_encoding(const char *bytes, size_t length);

#endif
