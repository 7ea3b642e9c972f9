// The predefined macros, and includes written for Windows.
// size: 4x2
// flags: -D__VENDOR__=4318
// expect 0,0: 60700 45056 4318 8
// expect 1,0: 4 2 0.25 0.5
// expect 2,0: 1 0 2 3
// manifest size: [4, 2]
#include "reshade.FXH"
#include "Include\Helper.fxh"

#pragma reshade skipoptimization

#if exists("include/helper.fxh")
    #define FOUND 1
#endif
#if !exists("missing.fxh")
    #define MISSING 0
#endif

float4 Macros(float4 position : SV_Position) : SV_Target
{
    if (position.x < 1)
        return float4(__RESHADE__, __RENDERER__, __VENDOR__, BUFFER_COLOR_BIT_DEPTH);
    if (position.x < 2)
        return float4(BUFFER_SCREEN_SIZE, ReShade::PixelSize);
    return float4(FOUND, MISSING, BUFFER_ASPECT_RATIO, Helper::Three);
}

// manifest techniques.Macros.annotations: {"file": "macros.fx", "stem": "macros"}
technique Macros < file = __FILE_NAME__; stem = __FILE_STEM__; >
{
    pass { VertexShader = PostProcessVS; PixelShader = Macros; }
}
