// Runs one draw or dispatch for each input line with Direct3D 11. A line is a list of the commands in `COMMANDS`, each
// followed by its numbers and hexadecimal bytes. The answer has the final bytes of each writable resource and target.
#define COBJMACROS
#include <d3d11.h>
#include <setjmp.h>
#include <stdio.h>

enum { MAX_LINE = 1 << 24, MAX_OBJECTS = 512, MAX_SLOTS = 16 };

typedef struct {
    BYTE *data;
    UINT size;
} Bytes;

typedef struct {
    ID3D11Resource *resource, *staging;
    UINT row_bytes, rows, slices, subresource_step;
} Output;

static struct {
    IUnknown *objects[MAX_OBJECTS];
    Output outputs[MAX_SLOTS];
    D3D11_INPUT_ELEMENT_DESC attributes[MAX_SLOTS];
    ID3D11RenderTargetView *targets[MAX_SLOTS];
    ID3D11UnorderedAccessView *writable[D3D11_PS_CS_UAV_REGISTER_COUNT];
    UINT object_count, output_count, attribute_count, target_count;
    Bytes vertex_shader;
} job;

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static jmp_buf job_failed;

// Calls ID3D11Device_Create<kind>, whose last argument `result` is released after the job.
#define CREATE(kind, result, ...)                                                                                      \
    (must(ID3D11Device_Create##kind(device, __VA_ARGS__, (void *)(result)), #kind),                                    \
     job.objects[job.object_count++] = (IUnknown *)*(result))
#define SET_IN_ALL_STAGES(kind, slot, object)                                                                          \
    (ID3D11DeviceContext_VSSet##kind(context, slot, 1, object),                                                        \
     ID3D11DeviceContext_PSSet##kind(context, slot, 1, object),                                                        \
     ID3D11DeviceContext_CSSet##kind(context, slot, 1, object))

static void must(HRESULT result, const char *what) {
    if (SUCCEEDED(result)) return;
    printf("fail\tcannot create or use the %s: 0x%08lx\n", what, result);
    longjmp(job_failed, 1);
}

static char *word(void) { return strtok(NULL, " \r\n"); }
static float real(void) { return strtof(word(), NULL); }
static UINT number(void) { return strtoul(word(), NULL, 10); }
static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

static Bytes bytes(void) {
    char *text = word();
    Bytes decoded = {(BYTE *)text, strlen(text) / 2};
    for (UINT i = 0; i < decoded.size; i++) decoded.data[i] = digit(text[2 * i]) << 4 | digit(text[2 * i + 1]);
    return decoded;
}

static void vertex(void) {
    ID3D11VertexShader *shader;
    job.vertex_shader = bytes();
    CREATE(VertexShader, &shader, job.vertex_shader.data, job.vertex_shader.size, NULL);
    ID3D11DeviceContext_VSSetShader(context, shader, NULL, 0);
}

static void fragment(void) {
    ID3D11PixelShader *shader;
    Bytes code = bytes();
    CREATE(PixelShader, &shader, code.data, code.size, NULL);
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
}

static void compute(void) {
    ID3D11ComputeShader *shader;
    Bytes code = bytes();
    CREATE(ComputeShader, &shader, code.data, code.size, NULL);
    ID3D11DeviceContext_CSSetShader(context, shader, NULL, 0);
}

static ID3D11Buffer *create_buffer(D3D11_BUFFER_DESC *description) {
    Bytes contents = bytes();
    ID3D11Buffer *buffer;
    description->ByteWidth = contents.size;
    CREATE(Buffer, &buffer, description, &(D3D11_SUBRESOURCE_DATA){contents.data});
    return buffer;
}

static void constants(void) {
    UINT slot = number();
    ID3D11Buffer *buffer = create_buffer(&(D3D11_BUFFER_DESC){.BindFlags = D3D11_BIND_CONSTANT_BUFFER});
    SET_IN_ALL_STAGES(ConstantBuffers, slot, &buffer);
}

static void attribute(void) {
    UINT slot = job.attribute_count++, offset = 0;
    D3D11_INPUT_ELEMENT_DESC *element = &job.attributes[slot];
    element->SemanticName = word(), element->SemanticIndex = number(), element->Format = number();
    element->InputSlot = slot;
    UINT stride = number();
    ID3D11Buffer *buffer = create_buffer(&(D3D11_BUFFER_DESC){.BindFlags = D3D11_BIND_VERTEX_BUFFER});
    ID3D11DeviceContext_IASetVertexBuffers(context, slot, 1, &buffer, &stride, &offset);
}

static void bind_readable(UINT slot, void *resource, const D3D11_SHADER_RESOURCE_VIEW_DESC *description) {
    ID3D11ShaderResourceView *view;
    CREATE(ShaderResourceView, &view, resource, description);
    SET_IN_ALL_STAGES(ShaderResources, slot, &view);
}

// A stride of 0 makes a byte-address buffer.
static void buffer(void) {
    UINT slot = number(), writable = number(), stride = number();
    D3D11_BUFFER_DESC description = {.BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
                                     .MiscFlags = stride ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED
                                                         : D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS,
                                     .StructureByteStride = stride};
    ID3D11Resource *resource = (void *)create_buffer(&description);
    DXGI_FORMAT format = stride ? DXGI_FORMAT_UNKNOWN : DXGI_FORMAT_R32_TYPELESS;
    UINT size = description.ByteWidth, elements = size / (stride ? stride : 4), raw = !stride;
    if (!writable) {
        bind_readable(
            slot, resource,
            &(D3D11_SHADER_RESOURCE_VIEW_DESC){format, D3D11_SRV_DIMENSION_BUFFEREX, .BufferEx = {0, elements, raw}});
        return;
    }
    D3D11_UNORDERED_ACCESS_VIEW_DESC view = {format, D3D11_UAV_DIMENSION_BUFFER, .Buffer = {0, elements, raw}};
    CREATE(UnorderedAccessView, &job.writable[slot], resource, &view);
    Output *output = &job.outputs[job.output_count++];
    *output = (Output){resource, NULL, size, 1, 1, 0};
    CREATE(Buffer, &output->staging, (&(D3D11_BUFFER_DESC){size, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ}), NULL);
}

typedef struct {
    UINT view, format, width, height, depth, levels;
} Shape;

// With no bind flags, the texture is one to read back from.
static ID3D11Resource *create_texture(Shape s, UINT bind) {
    ID3D11Resource *texture;
    D3D11_USAGE usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING;
    UINT access = bind ? 0 : D3D11_CPU_ACCESS_READ;
    UINT cube = s.view >= D3D11_SRV_DIMENSION_TEXTURECUBE ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0;
    // Wine compares only with a texture that could be a depth buffer.
    if (s.format == DXGI_FORMAT_R16_UNORM) s.format = DXGI_FORMAT_R16_TYPELESS, bind |= D3D11_BIND_DEPTH_STENCIL;
    D3D11_TEXTURE1D_DESC line = {s.width, s.levels, 1, s.format, usage, bind, access};
    D3D11_TEXTURE2D_DESC plane = {s.width, s.height, s.levels, s.depth, s.format, {1, 0}, usage, bind, access, cube};
    D3D11_TEXTURE3D_DESC volume = {s.width, s.height, s.depth, s.levels, s.format, usage, bind, access};
    if (s.view == D3D11_SRV_DIMENSION_TEXTURE1D)
        CREATE(Texture1D, &texture, &line, NULL);
    else if (s.view == D3D11_SRV_DIMENSION_TEXTURE3D)
        CREATE(Texture3D, &texture, &volume, NULL);
    else
        CREATE(Texture2D, &texture, &plane, NULL);
    return texture;
}

static void read_later(ID3D11Resource *texture, Shape s, UINT texel_bytes) {
    UINT step = s.view == D3D11_SRV_DIMENSION_TEXTURE3D ? 0 : s.levels;
    job.outputs[job.output_count++] =
        (Output){texture, create_texture(s, 0), s.width * texel_bytes, s.height, s.depth, step};
}

static void texture(void) {
    UINT slot = number(), writable = number(), texel_bytes = 0;
    Shape s;
    s.view = number(), s.format = number(), s.width = number(), s.height = number(), s.depth = number();
    s.levels = number();
    ID3D11Resource *resource = create_texture(s, writable ? D3D11_BIND_UNORDERED_ACCESS : D3D11_BIND_SHADER_RESOURCE);
    UINT layers = s.view == D3D11_SRV_DIMENSION_TEXTURE3D ? 1 : s.depth;
    for (UINT level = 0; level < s.levels; level++) {
        Bytes contents = bytes();
        if (!level) texel_bytes = contents.size / (s.width * s.height * s.depth);
        UINT row = max(s.width >> level, 1) * texel_bytes, slice = row * max(s.height >> level, 1);
        for (UINT layer = 0; layer < layers; layer++)
            ID3D11DeviceContext_UpdateSubresource(context, resource, layer * s.levels + level, NULL,
                                                  contents.data + layer * slice, row, slice);
    }
    if (writable) {
        CREATE(UnorderedAccessView, &job.writable[slot], resource, NULL);
        read_later(resource, s, texel_bytes);
        return;
    }
    // Every kind of view starts with its first level and its level count, and arrays go on alike.
    UINT count = s.view == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY ? layers / 6 : layers;
    bind_readable(slot, resource,
                  &(D3D11_SHADER_RESOURCE_VIEW_DESC){s.format, s.view, .Texture2DArray = {0, s.levels, 0, count}});
}

static void sampler(void) {
    UINT slot = number();
    D3D11_SAMPLER_DESC d = {0};
    d.Filter = number(), d.AddressU = number(), d.AddressV = number(), d.AddressW = number();
    d.MipLODBias = real(), d.ComparisonFunc = number(), d.MinLOD = real(), d.MaxLOD = real();
    ID3D11SamplerState *state;
    CREATE(SamplerState, &state, &d);
    SET_IN_ALL_STAGES(Samplers, slot, &state);
}

static void target(void) {
    Shape s = {.view = D3D11_SRV_DIMENSION_TEXTURE2D, .depth = 1, .levels = 1};
    s.format = number(), s.width = number(), s.height = number();
    ID3D11Resource *resource = create_texture(s, D3D11_BIND_RENDER_TARGET);
    ID3D11RenderTargetView **view = &job.targets[job.target_count++];
    CREATE(RenderTargetView, view, resource, NULL);
    ID3D11DeviceContext_ClearRenderTargetView(context, *view, (float[4]){0});
    ID3D11DeviceContext_RSSetViewports(context, 1, (&(D3D11_VIEWPORT){0, 0, s.width, s.height, 0, 1}));
    read_later(resource, s, 16);
}

static void draw(void) {
    UINT topology = number(), vertices = number(), instances = number(), first_instance = number();
    ID3D11InputLayout *layout = NULL;
    if (job.attribute_count)
        CREATE(InputLayout, &layout, job.attributes, job.attribute_count, job.vertex_shader.data,
               job.vertex_shader.size);
    ID3D11RasterizerState *raster;
    CREATE(RasterizerState, &raster,
           (&(D3D11_RASTERIZER_DESC){D3D11_FILL_SOLID, D3D11_CULL_NONE, .FrontCounterClockwise = TRUE,
                                     .DepthClipEnable = TRUE}));
    ID3D11DeviceContext_RSSetState(context, raster);
    ID3D11DeviceContext_IASetInputLayout(context, layout);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, topology);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        context, job.target_count, job.targets, NULL, job.target_count, ARRAYSIZE(job.writable) - job.target_count,
        job.writable + job.target_count, NULL);
    ID3D11DeviceContext_DrawInstanced(context, vertices, instances, 0, first_instance);
}

static void dispatch(void) {
    UINT x = number(), y = number(), z = number();
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, ARRAYSIZE(job.writable), job.writable, NULL);
    ID3D11DeviceContext_Dispatch(context, x, y, z);
}

static const struct {
    const char *name;
    void (*run)(void);
} COMMANDS[] = {{"vertex", vertex},       {"fragment", fragment}, {"compute", compute},  {"constants", constants},
                {"attribute", attribute}, {"buffer", buffer},     {"texture", texture},  {"sampler", sampler},
                {"target", target},       {"draw", draw},         {"dispatch", dispatch}};

static void print_output(const Output *output) {
    ID3D11DeviceContext_CopyResource(context, output->staging, output->resource);
    for (UINT slice = 0; slice < output->slices; slice++) {
        D3D11_MAPPED_SUBRESOURCE mapped;
        UINT subresource = slice * output->subresource_step;
        if (FAILED(ID3D11DeviceContext_Map(context, output->staging, subresource, D3D11_MAP_READ, 0, &mapped))) exit(2);
        const BYTE *start = (BYTE *)mapped.pData + (output->subresource_step ? 0 : slice * mapped.DepthPitch);
        for (UINT y = 0; y < output->rows; y++)
            for (UINT i = 0; i < output->row_bytes; i++) printf("%02x", start[y * mapped.RowPitch + i]);
        ID3D11DeviceContext_Unmap(context, output->staging, subresource);
    }
    putchar(' ');
}

static void run_job(char *line) {
    if (!device)
        must(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL,
                               &context),
             "device");
    for (char *name = strtok(line, " "); name; name = word())
        for (size_t i = 0; i < ARRAYSIZE(COMMANDS); i++)
            if (!strcmp(name, COMMANDS[i].name)) COMMANDS[i].run();
    fputs("ok\t", stdout);
    for (UINT i = 0; i < job.output_count; i++) print_output(&job.outputs[i]);
    puts("");
}

int main(void) {
    static char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        if (!setjmp(job_failed)) run_job(line);
        fflush(stdout);
        if (context) ID3D11DeviceContext_ClearState(context);
        for (; job.object_count; job.object_count--) IUnknown_Release(job.objects[job.object_count - 1]);
        memset(&job, 0, sizeof job);
    }
    return 0;
}
