// The command `shxlate lint`: the library's findings as a table, as JSON or as SARIF.
#include "backends/manifest/manifest.h"
#include "driver/cli/cli.h"

#include <stdlib.h>
#include <unistd.h>

enum { LOCATIONS_IN_A_CELL = 6, MOST_COLUMNS = 7 };

// The findings of one pattern in one file.
typedef struct Row {
    const Data *first;
    Text locations;
    uint32_t count;
    double saved;
} Row;

typedef VECTOR(const char *) Cells;

static const char *string_of(const Data *record, const char *key) { return data_get_string(record, key, ""); }
static double number_of(const Data *record, const char *key) { return data_get_number(record, key, 0); }

static void add_cells(Arena *arena, Cells *cells, const char *const *more, size_t count) {
    for (size_t i = 0; i < count; i++) PUSH(arena, *cells, more[i]);
}
#define ADD_CELLS(arena, cells, ...)                                                                                   \
    add_cells(arena, cells, (const char *const[]){__VA_ARGS__},                                                        \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static void write_table(Text *text, Cells cells, uint32_t columns) {
    size_t widths[MOST_COLUMNS] = {0};
    for (uint32_t i = 0; i < cells.count; i++)
        if (strlen(cells.items[i]) > widths[i % columns]) widths[i % columns] = strlen(cells.items[i]);
    for (uint32_t i = 0; i < cells.count; i++) {
        bool last = i % columns == columns - 1;
        add_printable(text, cells.items[i]);
        text_format(text, "%*s%s", last ? 0 : (int)(widths[i % columns] - strlen(cells.items[i])), "",
                    last ? "\n" : "  ");
    }
}

static int by_importance(const void *a, const void *b) {
    const Row *left = a, *right = b;
    bool left_advises = !strcmp(string_of(left->first, "class"), "advice"),
         right_advises = !strcmp(string_of(right->first, "class"), "advice");
    if (left_advises != right_advises) return right_advises - left_advises;
    if (left->saved != right->saved) return left->saved < right->saved ? 1 : -1;
    return strcmp(string_of(left->first, "pattern"), string_of(right->first, "pattern"));
}

static void add_location(Row *row, const Data *finding) {
    row->saved += number_of(finding, "saved");
    if (row->count++ >= LOCATIONS_IN_A_CELL) return;
    text_format(&row->locations, "%s%u:%u", row->count > 1 ? " " : "", (unsigned)number_of(finding, "line"),
                (unsigned)number_of(finding, "column"));
    if (data_get(finding, "subject")) text_format(&row->locations, " (%s)", string_of(finding, "subject"));
}

// Returns the first finding of the next file.
static const Data *write_file_table(Text *text, const Data *finding) {
    Arena *arena = text->arena;
    const char *file = string_of(finding, "file");
    VECTOR(Row) rows = {0};
    for (; finding && !strcmp(string_of(finding, "file"), file); finding = finding->next) {
        uint32_t index = 0;
        while (index < rows.count &&
               strcmp(string_of(rows.items[index].first, "pattern"), string_of(finding, "pattern")) != 0)
            index++;
        if (index == rows.count) PUSH(arena, rows, (Row){.first = finding, .locations.arena = arena});
        add_location(&rows.items[index], finding);
    }
    if (rows.count) qsort(rows.items, rows.count, sizeof *rows.items, by_importance);
    Cells cells = {0};
    ADD_CELLS(arena, &cells, "pattern", "locations", "saved", "class", "fix");
    FOR_EACH (row, rows) {
        if (row->count > LOCATIONS_IN_A_CELL)
            text_format(&row->locations, " and %u more", row->count - LOCATIONS_IN_A_CELL);
        ADD_CELLS(arena, &cells, string_of(row->first, "pattern"), text_finish(&row->locations),
                  row->saved != 0 ? arena_format(arena, "%llu", (unsigned long long)row->saved) : "-",
                  string_of(row->first, "class"),
                  arena_format(arena, "%s: %s", string_of(row->first, "description"), string_of(row->first, "fix")));
    }
    if (text_length(text)) text_char(text, '\n');
    add_printable(text, file);
    text_char(text, '\n');
    write_table(text, cells, 5);
    return finding;
}

static void write_statistics(Text *text, const Data *entry_points) {
    static const char *const keys[MOST_COLUMNS] = {"file",           "name",    "stage", "arithmetic",
                                                   "transcendental", "texture", "branch"};
    Cells cells = {0};
    add_cells(text->arena, &cells, keys, MOST_COLUMNS);
    for (const Data *entry = entry_points->first; entry; entry = entry->next)
        for (size_t i = 0; i < MOST_COLUMNS; i++)
            ADD_CELLS(
                text->arena, &cells,
                data_get_string(entry, keys[i],
                                arena_format(text->arena, "%llu", (unsigned long long)number_of(entry, keys[i]))));
    if (text_length(text)) text_char(text, '\n');
    write_table(text, cells, MOST_COLUMNS);
}

static Data *object_at(Arena *arena, Data *object, const char *key) {
    return data_ensure(arena, object, key, DATA_OBJECT);
}
static Data *item_of(Arena *arena, Data *object, const char *key) {
    return data_append(data_ensure(arena, object, key, DATA_LIST), data_object(arena));
}
static void set_string(Arena *arena, Data *object, const char *key, const char *value) {
    data_set(object, key, data_string(arena, value));
}

static const char *uri_of(Arena *arena, const char *path) {
    Text uri = {.arena = arena};
    if (*path == '/') text_string(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool plain = is_letter(*at) || (*at >= '-' && *at <= '9') || *at == '_' || *at == '~';
        text_format(&uri, plain ? "%c" : "%%%02X", *at);
    }
    return text_finish(&uri);
}

static Data *as_sarif(Arena *arena, const Data *findings) {
    Data *log = data_object(arena), *described = data_object(arena);
    set_string(arena, log, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    set_string(arena, log, "version", "2.1.0");
    Data *run = item_of(arena, log, "runs"), *driver = object_at(arena, object_at(arena, run, "tool"), "driver");
    set_string(arena, driver, "name", "shxlate");
    set_string(arena, driver, "version", shx_version());
    set_string(arena, run, "columnKind", "unicodeCodePoints");
    data_ensure(arena, run, "results", DATA_LIST);
    for (const Data *finding = findings->first; finding; finding = finding->next) {
        const char *id = string_of(finding, "pattern"), *subject = data_get_string(finding, "subject", NULL);
        if (!data_get(described, id)) {
            Data *rule = item_of(arena, driver, "rules");
            set_string(arena, rule, "id", id);
            set_string(arena, object_at(arena, rule, "shortDescription"), "text", string_of(finding, "description"));
            set_string(arena, object_at(arena, rule, "help"), "text", string_of(finding, "fix"));
            object_at(arena, described, id);
        }
        Data *result = item_of(arena, run, "results");
        set_string(arena, result, "ruleId", id);
        set_string(arena, result, "level", strcmp(string_of(finding, "class"), "advice") ? "note" : "warning");
        set_string(arena, object_at(arena, result, "message"), "text",
                   arena_format(arena, "%s%s%s: %s", subject ? subject : "", subject ? ": " : "",
                                string_of(finding, "description"), string_of(finding, "fix")));
        Data *place = object_at(arena, item_of(arena, result, "locations"), "physicalLocation");
        set_string(arena, object_at(arena, place, "artifactLocation"), "uri",
                   uri_of(arena, string_of(finding, "file")));
        if (number_of(finding, "line") != 0) {
            data_set(object_at(arena, place, "region"), "startLine", data_number(arena, number_of(finding, "line")));
            data_set(object_at(arena, place, "region"), "startColumn",
                     data_number(arena, number_of(finding, "column")));
        }
        set_string(arena, object_at(arena, result, "properties"), "class", string_of(finding, "class"));
        data_set(object_at(arena, result, "properties"), "saved", data_number(arena, number_of(finding, "saved")));
    }
    return log;
}

// The records must outlive the result that they come from.
static void keep_records(Arena *arena, Data *list, const shx_value *records, bool with_routine) {
    for (const shx_value *record = shx_first(records); record; record = shx_next(record)) {
        if (!with_routine && shx_number(shx_get(record, "routine"), 0) != 0) continue;
        Data *copy = data_append(list, data_copy(arena, (const Data *)record));
        for (Data *field = copy->first; field; field = field->next)
            if (field->kind == DATA_STRING) field->string = arena_string(arena, field->string, strlen(field->string));
    }
}

int run_lint(Arena *arena, int count, char **arguments) {
    const Settings *settings = parse_arguments(arena, count, arguments, true);
    const Plan *plan = make_plan(arena, settings);
    Data *report = data_object(arena), *findings = data_ensure(arena, report, "findings", DATA_LIST);
    Data *entry_points = settings->stats ? data_ensure(arena, report, "entry_points", DATA_LIST) : data_list(arena);
    ExitStatus status = EXIT_DONE;
    FOR_EACH (job, plan->jobs) {
        Outcome outcome;
        outcome_start(&outcome, settings, arena->escape);
        const shx_value *found = lint_job(plan, job, &outcome);
        keep_records(arena, findings, shx_get(found, "findings"), settings->all_findings);
        keep_records(arena, entry_points, shx_get(found, "entry_points"), true);
        write_all(STDERR_FILENO, outcome.messages.start, text_length(&outcome.messages));
        if (outcome.status > status) status = outcome.status;
        outcome_free(&outcome);
    }
    Text text = {.arena = arena};
    if (settings->report_form == REPORT_TABLE) {
        for (const Data *finding = findings->first; finding;) finding = write_file_table(&text, finding);
        if (!findings->first && !status) text_string(&text, "No findings.\n");
        if (settings->stats) write_statistics(&text, entry_points);
    } else {
        write_json(&text, settings->report_form == REPORT_SARIF ? as_sarif(arena, findings) : report, true);
    }
    write_output(text.start, text_length(&text));
    return (int)status;
}
