// Reads a ReShade effect.
#include "frontend/frontend.h"
#include "frontend/reshade/reshade.h"
#include "ir/passes/sampling.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080 };

static const struct Predefined {
    const char *name, *body;
} PREDEFINED[] = {
    {"__RESHADE__", "60700"},
    {"__RESHADE_PERFORMANCE_MODE__", "0"},
    {"__RESHADE_PERMUTATION__", "0"},
    // Direct3D 11, whatever the target: effects hide their compute paths from lower values.
    {"__RENDERER__", "0xb000"},
    {"__VENDOR__", "0"},
    {"__DEVICE__", "0"},
    {"__APPLICATION__", "0"},
    {"BUFFER_COLOR_BIT_DEPTH", "8"},
    {"BUFFER_COLOR_FORMAT", "28"},
    {"BUFFER_COLOR_SPACE", "1"},
    // The names that earlier versions had for these intrinsics.
    {"tex2Doffset", "tex2D"},
    {"tex2Dlodoffset", "tex2Dlod"},
    {"tex2Dgather(s, uv, channel)", "tex2Dgather##channel(s, uv)"},
    {"tex2Dgatheroffset(s, uv, offset, channel)", "tex2Dgather##channel(s, uv, offset)"},
    {"tex2Dgather0", "tex2DgatherR"},
    {"tex2Dgather1", "tex2DgatherG"},
    {"tex2Dgather2", "tex2DgatherB"},
    {"tex2Dgather3", "tex2DgatherA"},
};

static const Dialect RESHADE = {
    .language = LANGUAGE_RESHADE,
    .rules = {.converts_freely = true,
              .updates_in_left_type = true,
              .own_functions_win = OWN_IF_VIABLE,
              .repeats_last_component = true,
              .arms_decide_shape = true,
              .sees_shallower_namespaces = true,
              .redeclares_constants = true},
    .meet_word = reshade_meet_word,
    .describe_type = reshade_describe_type,
    .declare_global = reshade_declare_global,
    .declare_technique = reshade_declare_technique,
    .generic_type = reshade_generic_type,
    .compare_overloads = reshade_compare_overloads,
};

void read_reshade(Program *program, Inputs inputs) {
    Context *context = program->context;
    Module *module = ir_new_module(program);
    program->language = "reshade";
    module->zero_outside = module->direct3d_integers = true;
    module->origin = ORIGIN_FIRST_ROW;
    module->unset_is_zero = true;
    Effect effect = {.program = program, .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    if (context->options.width) {
        effect.width = context->options.width;
        effect.height = context->options.height;
    }
    Data *size = data_set(program->data, "size", data_list(module->arena));
    data_append(size, data_number(module->arena, effect.width));
    data_append(size, data_number(module->arena, effect.height));

    PreprocessorSetup setup = {
        .dialect = PREPROCESS_RESHADE,
        .stand_ins = "reshade",
        .missing_include_note =
            "only ReShade.fxh and ReShadeUI.fxh are built in; give the folder of other headers with -I"};
    Preprocessor *preprocessor = preprocessor_new(context, &setup);
    preprocessor_define_constant(preprocessor, "BUFFER_WIDTH", arena_format(module->arena, "%u", effect.width));
    preprocessor_define_constant(preprocessor, "BUFFER_HEIGHT", arena_format(module->arena, "%u", effect.height));
    preprocessor_define_constant(preprocessor, "BUFFER_RCP_WIDTH", "(1.0 / BUFFER_WIDTH)");
    preprocessor_define_constant(preprocessor, "BUFFER_RCP_HEIGHT", "(1.0 / BUFFER_HEIGHT)");
    for (size_t i = 0; i < COUNT_OF(PREDEFINED); i++)
        preprocessor_define(preprocessor, PREDEFINED[i].name, PREDEFINED[i].body);
    preprocessor_add_prelude(preprocessor);
    for (uint32_t i = 0; i < inputs.count; i++) preprocessor_add_file(preprocessor, inputs.files[i]);

    effect.entries.checker = &effect.checker;
    reshade_index_words(&effect);
    checker_init(&effect.checker, module, &RESHADE, preprocessor);
    checker_read(&effect.checker);
    hlsl_build_entries(&effect.entries);
    checker_finish(&effect.checker);
    ir_finish_module(module);
    if (context->error_count) return;
    reshade_settle_storages(&effect);
    // Effects use loop counters as offsets, and rely on the driver's compiler to unroll the loop.
    fold_texel_offsets(module);
}
