// Names in nested and reopened namespaces, structs between stages, and a pixel shader that asks for more than it gets.
// size: 2x2
// expect 0,0: 0.25 0.25 123 0
// expect 1,1: 0.75 0.75 123 0
#include "ReShade.fxh"

static const float Value = 5;
static const float Value = 100; // A constant may be declared again.

// A deeper namespace sees this too.
namespace Other { static const float Zero = 0; }

namespace Outer
{
    static const float Value = 20;
    namespace Inner
    {
        static const float Value = 3;
        float Sum() { return ::Value + Outer::Value + Value + Zero; }
    }
    struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; nointerpolation float sum : TEXCOORD1; };
}

namespace Outer
{
    Varyings Vertex(uint id : SV_VertexID)
    {
        Varyings result;
        PostProcessVS(id, result.position, result.uv);
        result.sum = Inner::Sum();
        return result;
    }
}

void Pixel(float4 position : SV_Position, float4 uv : TEXCOORD, nointerpolation float sum : TEXCOORD1, out float4 color : SV_Target)
{
    color = float4(uv.xy, sum, 0);
}

technique Namespaces { pass { VertexShader = Outer::Vertex; PixelShader = Pixel; } }
