// The rules in which ReShade FX differs from HLSL. Each column of the picture checks some of them.
// size: 8x1
// set Half: 0.5
// set Plain: 7
// expect 0,0: 0 1 3 -1
// expect 1,0: 0 2 0.5 1.5
// expect 2,0: 1 2 3 4
// expect 3,0: 0 0 1 1
// expect 4,0: 7 -1 -1.5 0.25
// expect 5,0: 4 3 2 2
// expect 6,0: 2 1 2 5
// expect 7,0: 42 2.5 12 -0.5
#include "ReShade.fxh"

uniform float Half;
float Plain; // A global that is not static is a uniform.

// The overload with the best single argument wins, though the other fits two arguments better.
float Pick(float4 a, int b, int c) { return 1; }
float Pick(int4 a, float b, float c) { return 2; }

float Shape(float2 a) { return 2; }
float Shape(float3 a) { return 3; }

// An overload of the user's hides the intrinsic wherever it can be called.
float floor(int a) { return 4; }
float fmod(float a, float b) { return 42; }

float Count()
{
    static float calls;
    return ++calls;
}

static int effects = 0;
bool Effect() { effects++; return true; }

float Scale(float a, float by = 5.0) { return a * by; }

#define half float

float4 Rules(float4 position : SV_Position) : SV_Target
{
    switch (int(position.x))
    {
    case 0:
    {
        int i = 10;
        i *= Half;
        int j = 1;
        j += 1.5 * Half;
        return float4(i, j, 7 * Half - 0.5, int(-3 * Half));
    }
    case 1:
    {
        float2 larger = max(int2(0, 2), Half);
        uint three = 6 * Half;
        return float4(larger, max(0, Half), min(three, three + 1) / 2);
    }
    case 2:
        return float4(Pick(Half.xxxx, Half, Half), Shape(int2(1, 2)), Shape(Half.xxx), floor(Half));
    case 3:
    {
        float unset;
        float2 several[2];
        return float4(unset, several[1].y, Count(), Count());
    }
    case 4:
        return float4(Plain, int(-Plain) % 3, (-Plain - Half) % 2.0, sign(Half) / 4);
    case 5:
    {
        float4 v = float4(1, 2, 3, 4);
        return v.qptt;
    }
    case 6:
    {
        bool neither = Half > 1.0 && Effect();
        float chosen = Half < 1.0 ? 1.0 : Effect();
        float2 first = Half < float2(0, 1) ? 1.0 : 2.0; // The condition is cut to the shape of the arms.
        return float4(effects, chosen, first.y, Scale(1));
    }
    }
    half exponent;
    int power;
    const float fraction = frexp(24.0 * Half, power);
    return float4(fmod(1, 2), mad(Half, 3, 1), ldexp(fraction, power), modf(-5.0 * Half, exponent));
}

technique Arithmetic { pass { VertexShader = PostProcessVS; PixelShader = Rules; } }
