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

static void check_path(Outcome *outcome, const char *path) {
    if (strpbrk(path, UNQUOTABLE))
        add_error(outcome, EXIT_BAD_USE, NULL, "a depfile cannot name '%s': make would read a part of it as a rule",
                  path);
}

void set_dependency_rule(Outcome *outcome, Files outputs) {
    Text *rule = &outcome->rule;
    FOR_EACH (output, outputs) {
        check_path(outcome, output->path);
        add_path(rule, output == outputs.items ? "" : " ", output->path, "");
    }
    text_char(rule, ':');
    FOR_EACH (path, outcome->read) {
        check_path(outcome, *path);
        add_path(rule, " \\\n  ", *path, "");
    }
    text_char(rule, '\n');
    // With these empty rules, make goes on when an include has been deleted.
    FOR_EACH (path, outcome->read) add_path(rule, "", *path, ":\n");
}

shx_file depfile_of(const Outcome *outcome) {
    return (shx_file){outcome->settings->depfile, outcome->rule.start, text_length(&outcome->rule)};
}
