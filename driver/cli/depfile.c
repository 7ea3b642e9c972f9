// Writes dependencies in the form that both make and ninja read.
#include "driver/cli/cli.h"

// The two have no common way to quote these.
#define UNQUOTABLE "\n\r\t;|="

static void add_path(Text *depfile, const char *before, const char *path, const char *after) {
    text_string(depfile, before);
    for (; *path; path++) {
        bool drive = *path == ':' && (path[1] == '/' || path[1] == '\\');
        if (*path == ' ' || *path == '#' || (*path == ':' && !drive)) text_char(depfile, '\\');
        if (*path == '$') text_char(depfile, '$');
        text_char(depfile, (char)(*path == '\\' ? '/' : *path));
    }
    text_string(depfile, after);
}

static bool can_name(Outcome *outcome, Strings paths) {
    FOR_EACH (path, paths) {
        if (!strpbrk(*path, UNQUOTABLE)) continue;
        add_error(outcome, EXIT_BAD_USE, NULL, "a depfile cannot name '%s': make would read a part of it as a rule",
                  *path);
        return false;
    }
    return true;
}

void add_dependency_rule(Text *depfile, Outcome *outcome) {
    if (!outcome->written.count || !can_name(outcome, outcome->written) || !can_name(outcome, outcome->read)) return;
    FOR_EACH (path, outcome->written) add_path(depfile, path == outcome->written.items ? "" : " ", *path, "");
    text_char(depfile, ':');
    FOR_EACH (path, outcome->read) add_path(depfile, " \\\n  ", *path, "");
    text_char(depfile, '\n');
    // With these empty rules, make goes on when an include has been deleted.
    FOR_EACH (path, outcome->read) add_path(depfile, "", *path, ":\n");
}
