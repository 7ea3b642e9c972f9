// Where ReShade FX is written differently from HLSL.
#include "backends/reshade/reshade.h"

static const Respelling own_spellings[] = {
    {OP_AND, "#0 && #1"},    {OP_OR, "#0 || #1"},           {OP_SIGN, "sign"}, {OP_IS_NAN, "isnan"},
    {OP_IS_INF, "isinf"},    {OP_PACK_HALF2X16, "?"},       {OP_DECLARE, ""},  {OP_TEXTURE_SIZE, "?"},
    {OP_SAMPLE_COMPARE, ""}, {OP_SAMPLE_COMPARE_LEVEL, ""}, {OP_GATHER, ""},   {OP_GATHER_COMPARE, ""},
    {OP_QUERY_LEVEL, ""},
};

// clang-format off
static const char *const own_words[] = {
    "atomicAdd", "atomicAnd", "atomicCompareExchange", "atomicExchange", "atomicMax", "atomicMin", "atomicOr",
    "atomicXor", "barrier", "cast", "exists", "external", "foreach", "groupMemoryBarrier", "memoryBarrier", "noinline",
    "packed", "restrict", "sampler1DArray", "sampler2DArray", "sampler2DMS", "sampler2DMSArray", "samplerCube",
    "samplerCubeArray", "samplerRECT", "samplerRect", "storage", "storage1D", "storage2D", "storage3D", "textureRECT",
    "tex2D", "tex2Dfetch", "tex2Dgrad", "tex2Dlod", "tex2Dsize",
};
// clang-format on

static bool is_reserved(const char *word) {
    return hlsl_is_reserved(word) || !strncmp(word, "BUFFER_", strlen("BUFFER_")) || FIND_WORD(own_words, word);
}

static bool print_own_type(Printer *printer, TypeId type) {
    const Type *info = type_info(printer->module, type);
    if (info->kind == KIND_ARRAY && type_kind(printer->module, info->element) == KIND_ARRAY)
        print_unsupported(printer, NULL, "arrays of arrays");
    if (info->kind < KIND_TEXTURE) return false;
    if (info->kind != KIND_COMBINED || info->dimension != DIMENSION_2D || info->arrayed ||
        !type_is_float(info->element))
        print_unsupported(printer, NULL, "a way to load such a texture");
    print(printer, "sampler");
    return true;
}

static const char *texture_call(const Inst *inst) {
    bool offset = inst->form & FORM_OFFSET;
    switch (inst->op) {
    case OP_SAMPLE: return "tex2D($*)";
    case OP_SAMPLE_GRADIENT: return "tex2Dgrad($*)";
    case OP_SAMPLE_LEVEL: return offset ? "tex2Dlod($0, float4($1, 0.0, $2), $3)" : "tex2Dlod($0, float4($1, 0.0, $2))";
    case OP_FETCH: return "tex2Dfetch($*)";
    case OP_TEXTURE_SIZE: return "tex2Dsize($*)";
    default: return NULL;
    }
}

static bool print_own_instruction(Printer *printer, const Inst *inst, Precedence outer) {
    const char *call = texture_call(inst);
    if (inst->op == OP_PACK_HALF2X16) call = "f32tof16(#0.x) | f32tof16(#0.y) << 16u";
    if (!call) return hlsl_print_instruction(printer, inst, outer);
    print_template(printer, call, inst, outer);
    return true;
}

static void print_own_local(Printer *printer, const Variable *variable, const Inst *initial) {
    if (!initial || initial->op != OP_TEXTURE_SIZE) {
        hlsl_print_local(printer, variable, initial);
        return;
    }
    print_c_variable(printer, variable, initial);
}

static void print_own_function(Printer *printer, const Function *function) {
    if (type_kind(printer->module, function->result) == KIND_ARRAY)
        print_unsupported(printer, NULL, "functions that return an array");
    hlsl_print_function(printer, function);
}

Syntax reshade_syntax(Arena *arena) {
    Syntax syntax = hlsl_syntax();
    respell(arena, &syntax, own_spellings, COUNT_OF(own_spellings));
    syntax.name = "ReShade FX";
    syntax.is_reserved = is_reserved;
    syntax.instruction = print_own_instruction;
    syntax.type = print_own_type;
    syntax.local = print_own_local;
    syntax.function = print_own_function;
    syntax.member = NULL;
    return syntax;
}
