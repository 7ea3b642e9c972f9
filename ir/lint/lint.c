#include "ir/lint/lint.h"

#include "base/files.h"
#include "ir/lint/checks.h"
#include "ir/passes/lower.h"

#include <math.h>
#include <stdlib.h>

typedef struct Located {
    Finding finding;
    SourceLocation at;
    double saved;
    bool routine;
} Located;

typedef VECTOR(Located) LocatedFindings;

static void describe_entry_points(Module *module, Data *list) {
    Arena *arena = module->arena;
    const Counts *functions = count_operations(module);
    FOR_EACH (entry_point, module->entry_points) {
        const Counts *counts = &functions[(*entry_point)->function->id];
        const Name *name = (*entry_point)->source_name ? (*entry_point)->source_name : (*entry_point)->function->name;
        Data *record = data_append(list, data_object(arena));
        data_set(record, "file", data_string(arena, module->context->sources.host->input));
        data_set(
            record, "name",
            data_string(arena, module->name ? arena_format(arena, "%s.%s", module->name, name->text) : name->text));
        data_set(record, "stage", data_string(arena, stage_name((*entry_point)->stage)));
        data_set(record, "arithmetic", data_number(arena, round(counts->arithmetic)));
        data_set(record, "transcendental", data_number(arena, round(counts->transcendental)));
        data_set(record, "texture", data_number(arena, round(counts->texture)));
        data_set(record, "branch", data_number(arena, round(counts->branch)));
    }
}

// A hundredth of what the heaviest entry point does.
static double least_worthwhile_saving(Module *module) {
    const Counts *functions = count_operations(module);
    double heaviest = 0;
    FOR_EACH (entry_point, module->entry_points) {
        const Counts *counts = &functions[(*entry_point)->function->id];
        double total = counts->arithmetic + counts->branch + TRANSCENDENTAL_COST * counts->transcendental +
                       TEXTURE_COST * counts->texture;
        heaviest = fmax(heaviest, total);
    }
    return heaviest / 100;
}

static void lint_module(Module *module, LocatedFindings *located, Data *entry_points) {
    Context *context = module->context;
    Findings findings = {0};
    remove_unused(module);
    if (!context->options.optimize) describe_entry_points(module, entry_points);
    double worthwhile = least_worthwhile_saving(module);
    Frequencies frequencies = find_frequencies(module);
    check_performance(&(Optimizer){module, &findings});
    check_portability(&(Optimizer){module, &findings});
    optimize_module(module, false, &findings);
    if (context->options.optimize) describe_entry_points(module, entry_points);
    FOR_EACH (finding, findings) {
        SourceLocation spelled = source_locate(&context->sources, finding->pos);
        if (!spelled.file || spelled.file->stand_in || finding->by_named_constant) continue;
        SourceLocation at = source_locate(&context->sources, source_outside_macros(&context->sources, finding->pos));
        double saved = finding->saved * frequency_at(frequencies, finding->pos);
        bool minor = finding->saved < TEXTURE_COST || saved < worthwhile;
        bool routine = finding->pattern->routine || (finding->pattern->restructures && minor);
        PUSH(module->arena, *located, (Located){*finding, at, saved, routine});
    }
}

static int by_place(const void *a, const void *b) {
    const Located *left = a, *right = b;
    int order = strcmp(left->at.file->path, right->at.file->path);
    if (!order) order = (left->at.line > right->at.line) - (left->at.line < right->at.line);
    if (!order) order = (left->at.column > right->at.column) - (left->at.column < right->at.column);
    return order ? order : strcmp(left->finding.pattern->id, right->finding.pattern->id);
}

static Data *describe_finding(Arena *arena, const Located *located) {
    static const char *const classes[] = {"exact", "close", "approximate", "advice"};
    const Pattern *pattern = located->finding.pattern;
    Data *record = data_object(arena);
    data_set(record, "pattern", data_string(arena, pattern->id));
    data_set(record, "description", data_string(arena, pattern->description));
    if (located->finding.detail) data_set(record, "subject", data_string(arena, located->finding.detail));
    data_set(record, "file", data_string(arena, located->at.file->path));
    data_set(record, "line", data_number(arena, located->at.line));
    data_set(record, "column", data_number(arena, located->at.column));
    data_set(record, "saved", data_number(arena, round(located->saved)));
    data_set(record, "class", data_string(arena, classes[pattern->accuracy]));
    data_set(record, "fix", data_string(arena, pattern->fix));
    data_set(record, "routine", data_bool(arena, located->routine));
    return record;
}

Data *lint_program(Program *program) {
    Arena *arena = &program->context->arena;
    Data *report = data_object(arena), *findings = data_set(report, "findings", data_list(arena));
    Data *entry_points = data_set(report, "entry_points", data_list(arena));
    LocatedFindings located = {0};
    FOR_EACH (module, program->modules) lint_module(*module, &located, entry_points);
    if (located.count) qsort(located.items, located.count, sizeof *located.items, by_place);
    // A macro, or code that several passes share, gives the same finding more than once.
    FOR_EACH (item, located) {
        if (item + 1 < located.items + located.count && !by_place(item, item + 1))
            item[1] = item[item[1].saved > item->saved];
        else
            data_append(findings, describe_finding(arena, item));
    }
    return report;
}
