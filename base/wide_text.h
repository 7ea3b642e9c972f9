// UTF-16 and UTF-32 to UTF-8, by the platform's own converter. The Windows and WebAssembly builds replace wide_text.c.
#ifndef SHX_BASE_WIDE_TEXT_H
#define SHX_BASE_WIDE_TEXT_H

#include "base/text.h"

// `encoding` is from wide_encoding. What is invalid becomes a zero or U+FFFD. Where the platform lacks the encoding
// the bytes are left as they are, and are then refused as invalid UTF-8.
Text wide_to_utf8(Arena *arena, const char *encoding, const char *bytes, size_t length);

#endif
