// A stand-in for the header that nearly every effect includes: the screen, the depth buffer and a vertex shader.

// How to read the game's depth buffer. -D, or a #define before the #include, changes a setting.

// These may be fractions, which #if cannot compare, so the code asks whether they were given.
#if defined(RESHADE_DEPTH_INPUT_X_SCALE) || defined(RESHADE_DEPTH_INPUT_Y_SCALE)
#define SHXLATE_DEPTH_IS_SCALED
#endif
#if defined(RESHADE_DEPTH_INPUT_X_OFFSET) || defined(RESHADE_DEPTH_INPUT_Y_OFFSET)
#define SHXLATE_DEPTH_IS_SHIFTED
#endif
#ifdef RESHADE_DEPTH_MULTIPLIER
#define SHXLATE_DEPTH_IS_MULTIPLIED
#endif

#ifndef RESHADE_DEPTH_INPUT_IS_UPSIDE_DOWN
#define RESHADE_DEPTH_INPUT_IS_UPSIDE_DOWN 0
#endif
#ifndef RESHADE_DEPTH_INPUT_IS_MIRRORED
#define RESHADE_DEPTH_INPUT_IS_MIRRORED 0
#endif
#ifndef RESHADE_DEPTH_INPUT_IS_REVERSED
#define RESHADE_DEPTH_INPUT_IS_REVERSED 1
#endif
#ifndef RESHADE_DEPTH_INPUT_IS_LOGARITHMIC
#define RESHADE_DEPTH_INPUT_IS_LOGARITHMIC 0
#endif
#ifndef RESHADE_DEPTH_LINEARIZATION_FAR_PLANE
#define RESHADE_DEPTH_LINEARIZATION_FAR_PLANE 1000.0
#endif
#ifndef RESHADE_DEPTH_MULTIPLIER
#define RESHADE_DEPTH_MULTIPLIER 1
#endif
#ifndef RESHADE_DEPTH_INPUT_X_SCALE
#define RESHADE_DEPTH_INPUT_X_SCALE 1
#endif
#ifndef RESHADE_DEPTH_INPUT_Y_SCALE
#define RESHADE_DEPTH_INPUT_Y_SCALE 1
#endif
#ifndef RESHADE_DEPTH_INPUT_X_OFFSET
#define RESHADE_DEPTH_INPUT_X_OFFSET 0
#endif
#ifndef RESHADE_DEPTH_INPUT_Y_OFFSET
#define RESHADE_DEPTH_INPUT_Y_OFFSET 0
#endif
#ifndef RESHADE_DEPTH_INPUT_X_PIXEL_OFFSET
#define RESHADE_DEPTH_INPUT_X_PIXEL_OFFSET 0
#endif
#ifndef RESHADE_DEPTH_INPUT_Y_PIXEL_OFFSET
#define RESHADE_DEPTH_INPUT_Y_PIXEL_OFFSET 0
#endif

#define BUFFER_SCREEN_SIZE float2(BUFFER_WIDTH, BUFFER_HEIGHT)
#define BUFFER_PIXEL_SIZE float2(BUFFER_RCP_WIDTH, BUFFER_RCP_HEIGHT)
#define BUFFER_ASPECT_RATIO (BUFFER_WIDTH * BUFFER_RCP_HEIGHT)

namespace ReShade {

static const float2 ScreenSize = BUFFER_SCREEN_SIZE;
static const float2 PixelSize = BUFFER_PIXEL_SIZE;
static const float AspectRatio = BUFFER_ASPECT_RATIO;

texture BackBufferTex : COLOR;
sampler BackBuffer { Texture = BackBufferTex; };

texture DepthBufferTex : DEPTH;
sampler DepthBuffer { Texture = DepthBufferTex; };

float GetLinearizedDepth(float2 texcoord) {
    float2 uv = texcoord;
#if RESHADE_DEPTH_INPUT_IS_MIRRORED
    uv.x = 1.0 - uv.x;
#endif
#if RESHADE_DEPTH_INPUT_IS_UPSIDE_DOWN
    uv.y = 1.0 - uv.y;
#endif
#ifdef SHXLATE_DEPTH_IS_SCALED
    uv /= float2(RESHADE_DEPTH_INPUT_X_SCALE, RESHADE_DEPTH_INPUT_Y_SCALE);
#endif
#if RESHADE_DEPTH_INPUT_X_PIXEL_OFFSET
    uv.x -= RESHADE_DEPTH_INPUT_X_PIXEL_OFFSET * BUFFER_RCP_WIDTH;
#elif defined(SHXLATE_DEPTH_IS_SHIFTED)
    uv.x -= RESHADE_DEPTH_INPUT_X_OFFSET * 0.5;
#endif
#if RESHADE_DEPTH_INPUT_Y_PIXEL_OFFSET
    uv.y += RESHADE_DEPTH_INPUT_Y_PIXEL_OFFSET * BUFFER_RCP_HEIGHT;
#elif defined(SHXLATE_DEPTH_IS_SHIFTED)
    uv.y += RESHADE_DEPTH_INPUT_Y_OFFSET * 0.5;
#endif
    float depth = tex2Dlod(DepthBuffer, float4(uv, 0.0, 0.0)).x;
#ifdef SHXLATE_DEPTH_IS_MULTIPLIED
    depth *= RESHADE_DEPTH_MULTIPLIER;
#endif
#if RESHADE_DEPTH_INPUT_IS_LOGARITHMIC
    depth = (pow(1.01, depth) - 1.0) * 100.0;
#endif
#if RESHADE_DEPTH_INPUT_IS_REVERSED
    depth = 1.0 - depth;
#endif
    const float far_plane = RESHADE_DEPTH_LINEARIZATION_FAR_PLANE;
    return depth / (far_plane - depth * (far_plane - 1.0));
}

}

void PostProcessVS(uint id : SV_VertexID, out float4 position : SV_Position, out float2 texcoord : TEXCOORD) {
    texcoord = float2(id == 2, id == 1) * 2.0;
    position = float4(texcoord.x * 2.0 - 1.0, 1.0 - texcoord.y * 2.0, 0.0, 1.0);
}
