// State objects, and one function compiled with several arguments.
// pass: 1
// expect: 2 0 0 1
// manifest techniques.Main.passes.P0: {"cull_mode": "front", "front_face": "ccw", "blend_constant": [0.5, 0.5, 0.5, 1],
//   "depth": {"write": true, "compare": "less"},
//   "stencil": {"reference": 3, "front": {"compare": "equal", "pass_op": "increment-wrap"}, "back": {"compare": "always"}}}
// manifest techniques.Main.passes.P0.targets.0.blend: {"color": {"src_factor": "one", "dst_factor": "one"},
//   "alpha": {"src_factor": "one", "dst_factor": "zero"}}
// manifest wgsl resources.shadow_sampler.sampler: {"compare": "less-equal", "min_filter": "linear", "mipmap_filter": "nearest"}
// manifest wgsl entry_points.ps_Main_P1: {"source_name": "ps"}
// lacks: half_pixel
BlendState additive { BlendEnable[0] = TRUE; SrcBlend = ONE; DestBlend = ONE; };
DepthStencilState marked { StencilEnable = true; FrontFaceStencilFunc = EQUAL; FrontFaceStencilPass = INCR; };
RasterizerState inside { CullMode = FRONT; FrontCounterClockwise = true; };

Texture2D shadow;
SamplerComparisonState shadow_sampler { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; ComparisonFunc = LESS_EQUAL; };

float4 vs(uint index : SV_VertexID) : SV_Position { return float4((index & 1) * 4.0 - 1, (index >> 1) * 4.0 - 1, 0, 1); }
float4 ps(uniform int number) : SV_Target { return float4(number, 0, 0, 1); }
float4 shadowed() : SV_Target { return shadow.SampleCmpLevelZero(shadow_sampler, 0.5, 0.5); }

VertexShader triangle_shader = CompileShader(vs_5_0, vs());

technique11 Main {
    pass P0 {
        SetVertexShader(triangle_shader);
        SetGeometryShader(NULL);
        SetPixelShader(CompileShader(ps_5_0, ps(1)));
        SetBlendState(additive, float4(0.5, 0.5, 0.5, 1), 0xffffffff);
        SetDepthStencilState(marked, 3);
        SetRasterizerState(inside);
    }
    pass P1 {
        SetPixelShader(CompileShader(ps_5_0, ps(2)));
        SetBlendState(NULL, float4(0, 0, 0, 0), 0xffffffff);
        SetDepthStencilState(NULL, 0);
        SetRasterizerState(NULL);
    }
    pass P2 { SetPixelShader(CompileShader(ps_5_0, shadowed())); }
}
