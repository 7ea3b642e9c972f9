// Draws one triangle for each input line with Direct3D 9. A line is a list of the commands in `COMMANDS`, each followed
// by its numbers and hexadecimal bytes. The answer is the target's floats, top row first.
#define COBJMACROS
#include <d3d9.h>
#include <setjmp.h>
#include <stdio.h>

enum { MAX_LINE = 1 << 20, MAX_OBJECTS = 64, VECTOR_BYTES = 16, VERTICES = 3 };

static struct {
    IUnknown *objects[MAX_OBJECTS];
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH];
    BYTE *attributes[MAXD3DDECLLENGTH];
    UINT object_count, attribute_count, size; // of the last bytes that were read
} job;

static IDirect3DDevice9 *device;
static IDirect3DStateBlock9 *defaults;
static jmp_buf job_failed;

static void must(HRESULT result, const char *what) {
    if (SUCCEEDED(result)) return;
    printf("fail\t%s: 0x%08lx\n", what, result);
    longjmp(job_failed, 1);
}

#define DEVICE(method, ...) must(IDirect3DDevice9_##method(device, __VA_ARGS__), #method)
#define KEEP(object) (job.objects[job.object_count++] = (IUnknown *)(object))

static UINT number(void) { return strtoul(strtok(NULL, " \r\n"), NULL, 10); }

// Aligned, and good until the job ends.
static void *bytes(void) {
    char *text = strtok(NULL, " \r\n");
    job.size = strlen(text) / 2;
    BYTE *decoded = (BYTE *)text + (-(uintptr_t)text & 3);
    for (UINT i = 0; i < job.size; i++) text[i] = (char)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return memmove(decoded, text, job.size);
}

static void vertex(void) {
    IDirect3DVertexShader9 *shader;
    DEVICE(CreateVertexShader, bytes(), &shader);
    KEEP(shader);
    DEVICE(SetVertexShader, shader);
}

static void fragment(void) {
    IDirect3DPixelShader9 *shader;
    DEVICE(CreatePixelShader, bytes(), &shader);
    KEEP(shader);
    DEVICE(SetPixelShader, shader);
}

// Both stages get the same: float registers, int registers, bools.
static void constants(void) {
    void *values = bytes();
    DEVICE(SetVertexShaderConstantF, 0, values, job.size / VECTOR_BYTES);
    DEVICE(SetPixelShaderConstantF, 0, values, job.size / VECTOR_BYTES);
    values = bytes();
    DEVICE(SetVertexShaderConstantI, 0, values, job.size / VECTOR_BYTES);
    DEVICE(SetPixelShaderConstantI, 0, values, job.size / VECTOR_BYTES);
    values = bytes();
    DEVICE(SetVertexShaderConstantB, 0, values, job.size / sizeof(BOOL));
    DEVICE(SetPixelShaderConstantB, 0, values, job.size / sizeof(BOOL));
}

static void render_state(void) {
    UINT state = number();
    DEVICE(SetRenderState, state, number());
}

static void stage_state(void) {
    UINT stage = number(), state = number();
    DEVICE(SetTextureStageState, stage, state, number());
}

static BYTE *copy_rows(BYTE *to, INT pitch, BYTE *from, UINT side) {
    for (UINT y = 0; y < side; y++, to += pitch, from += (size_t)side * VECTOR_BYTES)
        memcpy(to, from, (size_t)side * VECTOR_BYTES);
    return from;
}

// The slot, a D3DRESOURCETYPE, the side, and the texels. It is sampled linearly, and clamped.
static void texture(void) {
    UINT slot = number(), kind = number(), side = number();
    BYTE *texels = bytes();
    void *image;
    D3DLOCKED_RECT face;
    D3DLOCKED_BOX box;
    if (kind == D3DRTYPE_VOLUMETEXTURE) {
        DEVICE(CreateVolumeTexture, side, side, side, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, (void *)&image,
               NULL);
        IDirect3DVolumeTexture9_LockBox((IDirect3DVolumeTexture9 *)image, 0, &box, NULL, 0);
        for (UINT z = 0; z < side; z++)
            texels = copy_rows((BYTE *)box.pBits + (size_t)z * box.SlicePitch, box.RowPitch, texels, side);
        IDirect3DVolumeTexture9_UnlockBox((IDirect3DVolumeTexture9 *)image, 0);
    } else if (kind == D3DRTYPE_CUBETEXTURE) {
        DEVICE(CreateCubeTexture, side, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, (void *)&image, NULL);
        for (UINT i = 0; i < 6; i++) {
            IDirect3DCubeTexture9_LockRect((IDirect3DCubeTexture9 *)image, i, 0, &face, NULL, 0);
            texels = copy_rows(face.pBits, face.Pitch, texels, side);
            IDirect3DCubeTexture9_UnlockRect((IDirect3DCubeTexture9 *)image, i, 0);
        }
    } else {
        DEVICE(CreateTexture, side, side, 1, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, (void *)&image, NULL);
        IDirect3DTexture9_LockRect((IDirect3DTexture9 *)image, 0, &face, NULL, 0);
        copy_rows(face.pBits, face.Pitch, texels, side);
        IDirect3DTexture9_UnlockRect((IDirect3DTexture9 *)image, 0);
    }
    KEEP(image);
    DEVICE(SetTexture, slot, image);
    for (UINT state = D3DSAMP_ADDRESSU; state <= D3DSAMP_ADDRESSW; state++)
        DEVICE(SetSamplerState, slot, state, D3DTADDRESS_CLAMP);
    for (UINT state = D3DSAMP_MAGFILTER; state <= D3DSAMP_MINFILTER; state++)
        DEVICE(SetSamplerState, slot, state, D3DTEXF_LINEAR);
}

// The usage, its index, and four floats for each vertex.
static void attribute(void) {
    UINT usage = number(), index = number(), at = job.attribute_count++;
    job.elements[at] =
        (D3DVERTEXELEMENT9){0, at * VECTOR_BYTES, D3DDECLTYPE_FLOAT4, D3DDECLMETHOD_DEFAULT, usage, index};
    job.attributes[at] = bytes();
}

static void draw(void) {
    UINT width = number(), height = number();
    IDirect3DSurface9 *target, *copy;
    IDirect3DVertexDeclaration9 *declaration;
    DEVICE(CreateRenderTarget, width, height, D3DFMT_A32B32G32R32F, D3DMULTISAMPLE_NONE, 0, FALSE, &target, NULL);
    KEEP(target);
    DEVICE(CreateOffscreenPlainSurface, width, height, D3DFMT_A32B32G32R32F, D3DPOOL_SYSTEMMEM, &copy, NULL);
    KEEP(copy);
    job.elements[job.attribute_count] = (D3DVERTEXELEMENT9)D3DDECL_END();
    DEVICE(CreateVertexDeclaration, job.elements, &declaration);
    KEEP(declaration);
    BYTE vertices[VERTICES * MAXD3DDECLLENGTH][VECTOR_BYTES];
    for (size_t i = 0; i < (size_t)VERTICES * job.attribute_count; i++)
        memcpy(vertices[i], job.attributes[i % job.attribute_count] + i / job.attribute_count * VECTOR_BYTES,
               VECTOR_BYTES);

    DEVICE(SetVertexDeclaration, declaration);
    DEVICE(SetRenderTarget, 0, target);
    DEVICE(SetRenderState, D3DRS_CULLMODE, D3DCULL_NONE);
    DEVICE(Clear, 0, NULL, D3DCLEAR_TARGET, 0, 1, 0);
    IDirect3DDevice9_BeginScene(device);
    DEVICE(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, vertices, job.attribute_count * VECTOR_BYTES);
    IDirect3DDevice9_EndScene(device);
    DEVICE(GetRenderTargetData, target, copy);
    D3DLOCKED_RECT pixels;
    must(IDirect3DSurface9_LockRect(copy, &pixels, NULL, D3DLOCK_READONLY), "LockRect");
    fputs("ok\t", stdout);
    for (size_t y = 0; y < height; y++)
        for (UINT i = 0; i < width * VECTOR_BYTES; i++) printf("%02x", ((BYTE *)pixels.pBits)[y * pixels.Pitch + i]);
    puts("");
    IDirect3DSurface9_UnlockRect(copy);
}

static const struct {
    const char *name;
    void (*run)(void);
} COMMANDS[] = {{"vertex", vertex},     {"fragment", fragment}, {"constants", constants}, {"state", render_state},
                {"stage", stage_state}, {"texture", texture},   {"attribute", attribute}, {"draw", draw}};

static void open_device(void) {
    HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, 64, 64, NULL, NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS screen = {64, 64, D3DFMT_A8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    must(direct3d ? IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING,
                                            &screen, &device)
                  : E_FAIL,
         "CreateDevice");
    DEVICE(CreateStateBlock, D3DSBT_ALL, &defaults);
}

int main(void) {
    static char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        if (!setjmp(job_failed)) {
            if (!device) open_device();
            for (char *name = strtok(line, " "); name; name = strtok(NULL, " \r\n"))
                for (size_t i = 0; i < ARRAYSIZE(COMMANDS); i++)
                    if (!strcmp(name, COMMANDS[i].name)) COMMANDS[i].run();
        }
        fflush(stdout);
        if (defaults) IDirect3DStateBlock9_Apply(defaults);
        for (; job.object_count; job.object_count--) IUnknown_Release(job.objects[job.object_count - 1]);
        memset(&job, 0, sizeof job);
    }
    return 0;
}
