// What every part of the runner uses. It is one short-lived process: memory lasts until the end, and errors end it.
#ifndef SHX_RUNTIME_GL_SUPPORT_H
#define SHX_RUNTIME_GL_SUPPORT_H

#include "base/words.h"
#include "driver/cli/disk.h"

#include <jansson.h>

enum { EXIT_CHECK_FAILED = 1, EXIT_USAGE = 2 };

extern Arena memory;

__attribute__((format(printf, 2, 3))) _Noreturn void fail(int status, const char *format, ...);
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

shx_file read_file(const char *path);
// The same, as UTF-8 whatever its encoding was.
const char *read_text(const char *path);
json_t *read_json(const char *path);
bool ends_with(const char *text, const char *ending);

// The fields of a manifest's objects. The object may be NULL, and state that a Unity property sets has its default.
json_t *field(const json_t *object, const char *key);
const char *text_field(const json_t *object, const char *key, const char *otherwise);
double number_field(const json_t *object, const char *key, double otherwise);
int int_field(const json_t *object, const char *key, int otherwise);
bool field_is(const json_t *object, const char *key, const char *text);
// An item of a list; a lone number or boolean is a list of one.
double number_at(const json_t *list, size_t index, double otherwise);

#define FOR_ITEMS(item, list)                                                                                          \
    for (size_t item##_index = 0; item##_index < json_array_size(list); item##_index++)                                \
        for (json_t *item = json_array_get(list, item##_index); item; item = NULL)

#endif
