// Debian's Jansson is compiled with _FORTIFY_SOURCE, whose checked functions musl does not have.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
int __vsnprintf_chk(char *to, size_t size, int level, size_t room, const char *format, va_list arguments) {
    (void)level;
    if (size > room) abort();
    return vsnprintf(to, size, format, arguments);
}

int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = __vsnprintf_chk(to, size, level, room, format, arguments);
    va_end(arguments);
    return length;
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) {
    if (size > room) abort();
    return strncpy(to, from, size);
}
// NOLINTEND(bugprone-reserved-identifier)
