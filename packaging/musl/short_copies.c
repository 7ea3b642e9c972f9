// musl's memcpy starts `rep movs` for any length, which is a tenth of the time of a conversion with a manifest.
// The linker's --wrap sends every call here.
#include <stddef.h>

enum { LONGEST_SHORT_COPY = 128 };

// Two moves that may overlap cover any size from `width` to twice that.
#define COPY_BOTH_ENDS(width)                                                                                          \
    if (size >= (width)) {                                                                                             \
        __builtin_memcpy(to, from, width);                                                                             \
        __builtin_memcpy(to + size - (width), from + size - (width), width);                                           \
        return to;                                                                                                     \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_memcpy(void *to, const void *from, size_t size);

__attribute__((used)) void *__wrap_memcpy(char *to, const char *from, size_t size) {
    if (size >= 16) {
        if (size > LONGEST_SHORT_COPY) return __real_memcpy(to, from, size);
        COPY_BOTH_ENDS(64)
        COPY_BOTH_ENDS(32)
        COPY_BOTH_ENDS(16)
    }
    COPY_BOTH_ENDS(8)
    COPY_BOTH_ENDS(4)
    if (size) to[0] = from[0], to[size / 2] = from[size / 2], to[size - 1] = from[size - 1];
    return to;
}
// NOLINTEND(bugprone-reserved-identifier)
