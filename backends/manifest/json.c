#include "backends/manifest/manifest.h"
#include "base/encoding.h"

#include <float.h>
#include <jansson.h>
#include <math.h>

// As many digits as the shortest decimal of any float has.
enum { REAL_DIGITS = 9 };

// JSON has no infinity and no NaN. A float is written as its shortest decimal: 0.1, and not 0.100000001.
static json_t *number_to_json(Text *spelling, double value) {
    if (isnan(value)) return json_integer(0);
    if (fabs(value) <= UINT32_MAX && value == (double)(int64_t)value) return json_integer((json_int_t)value);
    spelling->next = spelling->start;
    text_float(spelling, (float)fmin(fabs(value), FLT_MAX));
    return json_real(copysign(parse_decimal(text_finish(spelling), NULL), value));
}

// A file's name, and a string from bytecode, may be any bytes.
static json_t *string_to_json(Arena *arena, const char *string) {
    json_t *valid = json_string(string);
    return valid ? valid : json_string(decode_text(arena, string, strlen(string)).start);
}

// NULL if memory ran out.
static json_t *to_json(Text *scratch, const Data *data) {
    if (data->kind == DATA_BOOL) return json_boolean(data->number != 0);
    if (data->kind == DATA_NUMBER) return number_to_json(scratch, data->number);
    if (data->kind == DATA_STRING) return string_to_json(scratch->arena, data->string);
    json_t *json = data->kind == DATA_LIST ? json_array() : json_object();
    for (const Data *item = data->first; item; item = item->next) {
        json_t *value = to_json(scratch, item);
        if (data->kind == DATA_LIST ? json_array_append_new(json, value)
                                    : json_object_set_new_nocheck(json, item->key, value)) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

static int add_to_text(const char *bytes, size_t size, void *text) {
    text_add(text, bytes, size);
    return 0;
}

void write_json(Text *text, const Data *data, bool indented) {
    // Unless it is seeded, Jansson reads /dev/urandom. The address of the stack differs from run to run.
    json_object_seed((uint32_t)(uintptr_t)&data | 1);
    Text scratch = {.arena = text->arena};
    json_t *json = to_json(&scratch, data);
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(REAL_DIGITS) | (indented ? JSON_INDENT(2) : JSON_COMPACT);
    bool failed = !json || json_dump_callback(json, add_to_text, text, flags);
    json_decref(json);
    if (failed) longjmp(*text->arena->escape, ESCAPE_OUT_OF_MEMORY);
    if (indented) text_char(text, '\n');
}
