// Formats diagnostics for a person, for Visual Studio or as JSON.
#include "backends/manifest/manifest.h"
#include "base/characters.h"
#include "driver/cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static const char severities[][8] = {[SHX_ERROR] = "error", [SHX_WARNING] = "warning", [SHX_NOTE] = "note"};
static const char severity_colours[][8] = {[SHX_ERROR] = "1;31", [SHX_WARNING] = "1;35", [SHX_NOTE] = "1;36"};

static bool uses_colour(const Settings *settings) {
    if (settings->colour != COLOUR_AUTO) return settings->colour == COLOUR_ALWAYS;
    const char *refused = getenv("NO_COLOR");
    return !(refused && *refused) && shows_colour(STDERR_FILENO);
}

// The length of the control code or line end here; otherwise 0.
static size_t control_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) return 2;
    return *at == 0x7F ? 1 : line_end_length(text);
}

void add_printable(Text *text, const char *string) {
    for (size_t length; *string; string += length ? length : 1) {
        length = control_length(string);
        text_char(text, (char)(!length ? *string : *string == '\n' ? ' ' : '?'));
    }
}

void write_output(const char *bytes, size_t size) {
    if (!write_all(STDOUT_FILENO, bytes, size)) refuse_usage("cannot write to standard output: %s", strerror(errno));
}

static void add_json(Text *text, const shx_diagnostic *diagnostic) {
    Arena *arena = text->arena;
    Data *object = data_object(arena);
    data_set(object, "severity", data_string(arena, severities[diagnostic->severity]));
    data_set(object, "message", data_string(arena, diagnostic->message));
    if (diagnostic->path) data_set(object, "file", data_string(arena, diagnostic->path));
    if (diagnostic->offset >= 0) data_set(object, "offset", data_number(arena, (double)diagnostic->offset));
    if (diagnostic->line) {
        data_set(object, "line", data_number(arena, diagnostic->line));
        data_set(object, "column", data_number(arena, diagnostic->column));
    }
    write_json(text, object, false);
    text_char(text, '\n');
}

static void set_colour(Text *text, bool coloured, const char *code) {
    if (coloured) text_format(text, "\x1B[%sm", code);
}

static void add_excerpt(Text *text, const shx_diagnostic *diagnostic, bool coloured) {
    add_printable(text, diagnostic->excerpt);
    text_char(text, '\n');
    for (const char *at = diagnostic->excerpt; at < diagnostic->excerpt + diagnostic->caret; at++)
        if ((*at & 0xC0) != 0x80) text_char(text, *at == '\t' ? '\t' : ' ');
    set_colour(text, coloured, "1;32");
    text_char(text, '^');
    set_colour(text, coloured, "0");
    text_char(text, '\n');
}

void add_diagnostic(Outcome *outcome, const shx_diagnostic *diagnostic) {
    Text *text = &outcome->messages;
    MessageForm form = outcome->settings->form;
    if (form == MESSAGES_JSON) {
        add_json(text, diagnostic);
        return;
    }
    bool coloured = uses_colour(outcome->settings);
    set_colour(text, coloured, "1");
    add_printable(text, diagnostic->path ? diagnostic->path : "shxlate");
    if (diagnostic->line)
        text_format(text, form == MESSAGES_MSVC ? "(%u,%u)" : ":%u:%u", diagnostic->line, diagnostic->column);
    if (diagnostic->offset >= 0) text_format(text, ":+0x%X", (unsigned)diagnostic->offset);
    text_string(text, ": ");
    set_colour(text, coloured, severity_colours[diagnostic->severity]);
    text_format(text, "%s: ", severities[diagnostic->severity]);
    set_colour(text, coloured, "0");
    add_printable(text, diagnostic->message);
    text_char(text, '\n');
    if (diagnostic->excerpt && *diagnostic->excerpt) add_excerpt(text, diagnostic, coloured);
}

void add_error(Outcome *outcome, ExitStatus status, const char *path, const char *format, ...) {
    Text message = {.arena = &outcome->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    add_diagnostic(outcome, &(shx_diagnostic){
                                .severity = SHX_ERROR, .message = text_finish(&message), .path = path, .offset = -1});
    if (status > outcome->status) outcome->status = status;
}
