// A GLSLPROGRAM block holds both stages, and is read once for each.
#include "frontend/glsl/reader.h"
#include "frontend/shaderlab/shaderlab.h"

static void declare_global(Checker *checker, Declaration *declaration) {
    if (!repeats_uniform(checker, declaration, false)) glsl_declare_global(checker, declaration);
}

Stages read_glsl_variant(Code *code, Module *module, const Words *keywords) {
    Context *context = module->context;
    Dialect dialect = glsl_dialect;
    dialect.declare_global = declare_global;
    GlslReader *reader = NULL;
    for (Stage stage = STAGE_VERTEX; stage <= STAGE_FRAGMENT && !context->error_count; stage++) {
        GlslReader *earlier = reader;
        reader = NEW(module->arena, GlslReader);
        reader->earlier = earlier;
        reader->stand_ins = "unity";
        glsl_begin(reader, module, &dialect);
        reader->stage = stage;
        preprocessor_define(reader->checker.preprocessor, stage == STAGE_VERTEX ? "VERTEX" : "FRAGMENT", "1");
        add_code(code, reader->checker.preprocessor, keywords, stage);
        checker_read(&reader->checker);
        glsl_end(reader);
        if (reader->entry_point)
            reader->entry_point->function->name =
                intern(context, arena_format(module->arena, "%s_main", stage_name(stage)));
        else if (!context->error_count)
            report_error(context, code->pos, "this program has no main function for the %s stage", stage_name(stage));
    }
    if (!reader || context->error_count) return (Stages){0};
    glsl_assign_locations(reader);
    // The engine's matrices serve every pass, so the clip space stays Direct3D's.
    module->origin = ORIGIN_BOTTOM;
    ir_finish_module(module);
    return (Stages){reader->earlier->entry_point, reader->entry_point, NULL};
}
