#include "runtime/gl/support.h"

#include "base/encoding.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

Arena memory;

static void say(const char *kind, const char *format, va_list arguments) {
    fprintf(stderr, "shxlate: %s: ", kind);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("error", format, arguments);
    va_end(arguments);
    exit(status);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("note", format, arguments);
    va_end(arguments);
}

shx_file read_file(const char *path) {
    shx_file file;
    if (!read_whole_file(&memory, path, INT32_MAX - 1, &file))
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    return file;
}

const char *read_text(const char *path) {
    shx_file file = read_file(path);
    return decode_text(&memory, file.bytes, file.size).start;
}

json_t *read_json(const char *path) {
    json_error_t error;
    json_t *json = json_loads(read_text(path), JSON_ALLOW_NUL, &error);
    if (!json) fail(EXIT_CHECK_FAILED, "%s:%d:%d: %s", path, error.line, error.column, error.text);
    return json;
}

bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && equal_ignoring_case(text + length - wanted, ending);
}

json_t *field(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_object_get(value, "property") ? json_object_get(value, "default") : value;
}

const char *text_field(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(field(object, key));
    return text ? text : otherwise;
}

double number_at(const json_t *list, size_t index, double otherwise) {
    const json_t *value = json_is_array(list) ? json_array_get(list, index) : index ? NULL : list;
    if (json_is_boolean(value)) return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

double number_field(const json_t *object, const char *key, double otherwise) {
    return number_at(field(object, key), 0, otherwise);
}

int int_field(const json_t *object, const char *key, int otherwise) {
    return (int)(int64_t)number_field(object, key, otherwise);
}

bool field_is(const json_t *object, const char *key, const char *text) {
    return !strcmp(text_field(object, key, ""), text);
}
