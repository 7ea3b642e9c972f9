#include "base/wide_text.h"

#include <stdlib.h>
#include <windows.h>

Text wide_to_utf8(Arena *arena, const char *encoding, const char *bytes, size_t length) {
    Text text = {.arena = arena};
    text_reserve(&text, 2 * length);
    if (strncmp(encoding, "UTF-16", strlen("UTF-16")) != 0) {
        text_add(&text, bytes, length);
        return text;
    }
    char *units = arena_string(arena, bytes, length);
    if (!strcmp(encoding, "UTF-16BE")) _swab(units, units, (int)length);
    text.next +=
        WideCharToMultiByte(CP_UTF8, 0, (const WCHAR *)units, (int)length / 2, text.start, 2 * (int)length, NULL, NULL);
    return text;
}
