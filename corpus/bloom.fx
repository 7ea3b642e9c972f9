// Bloom: bright parts of the picture bleed into their surroundings.
#include "ReShade.fxh"

#define BLUR_RADIUS 6

uniform float Threshold <
    ui_type = "slider"; ui_min = 0.0; ui_max = 1.0;
    ui_tooltip = "Pixels brighter than this glow.";
> = 0.6;

uniform float Intensity < ui_type = "slider"; ui_min = 0.0; ui_max = 4.0; > = 1.5;

uniform float3 Tint < ui_type = "color"; > = float3(1.0, 0.9, 0.8);

// The glow is blurred at a quarter of the screen's size, first along x and then along y.
texture GlowTex { Width = BUFFER_WIDTH / 4; Height = BUFFER_HEIGHT / 4; Format = RGBA16F; };
texture BlurTex { Width = BUFFER_WIDTH / 4; Height = BUFFER_HEIGHT / 4; Format = RGBA16F; };
sampler Glow { Texture = GlowTex; };
sampler Blur { Texture = BlurTex; };

float Luminance(float3 color)
{
    return dot(color, float3(0.2126, 0.7152, 0.0722));
}

float3 Gaussian(sampler source, float2 uv, float2 direction)
{
    float3 sum = 0.0;
    float total = 0.0;
    for (int i = -BLUR_RADIUS; i <= BLUR_RADIUS; i++)
    {
        float weight = exp(-2.0 * i * i / (BLUR_RADIUS * BLUR_RADIUS));
        sum += tex2D(source, uv + direction * i).rgb * weight;
        total += weight;
    }
    return sum / total;
}

float4 Extract(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 color = tex2D(ReShade::BackBuffer, uv).rgb;
    // A soft knee keeps the edge of the glow from flickering.
    float amount = smoothstep(Threshold, Threshold + 0.2, Luminance(color));
    return float4(color * amount, 1.0);
}

float4 BlurAcross(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    return float4(Gaussian(Glow, uv, float2(4.0 * BUFFER_RCP_WIDTH, 0.0)), 1.0);
}

float4 BlurDown(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    return float4(Gaussian(Blur, uv, float2(0.0, 4.0 * BUFFER_RCP_HEIGHT)), 1.0);
}

float3 Combine(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 scene = tex2D(ReShade::BackBuffer, uv).rgb;
    float3 glow = saturate(tex2D(Glow, uv).rgb * Tint * Intensity);
    return 1.0 - (1.0 - scene) * (1.0 - glow); // Screen blending never clips.
}

technique Bloom < ui_tooltip = "Makes bright parts of the picture glow."; >
{
    pass Extract { VertexShader = PostProcessVS; PixelShader = Extract; RenderTarget = GlowTex; }
    pass Across { VertexShader = PostProcessVS; PixelShader = BlurAcross; RenderTarget = BlurTex; }
    pass Down { VertexShader = PostProcessVS; PixelShader = BlurDown; RenderTarget = GlowTex; }
    pass Combine { VertexShader = PostProcessVS; PixelShader = Combine; }
}
