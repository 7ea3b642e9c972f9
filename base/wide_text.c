#include "base/wide_text.h"

#include <errno.h>
#include <iconv.h>

Text wide_to_utf8(Arena *arena, const char *encoding, const char *bytes, size_t length) {
    Text text = {.arena = arena};
    size_t unit = encoding[4] == '3' ? 4 : 2, room = 2 * length + unit;
    text_reserve(&text, room);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        if (errno == ENOMEM) longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
        text_add(&text, bytes, length);
        return text;
    }
    for (char *next = (char *)bytes; iconv(converter, &next, &length, &text.next, &room) == (size_t)-1;) {
        size_t invalid = length < unit ? length : unit;
        *text.next++ = 0; // which the caller replaces
        next += invalid, length -= invalid, room--;
    }
    iconv_close(converter);
    return text;
}
