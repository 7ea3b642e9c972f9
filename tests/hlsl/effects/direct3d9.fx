// Uniform arguments, annotations, semantics and state; VPOS counts whole pixels, and round() sends halves upward.
// size: 2x1
// set half_value: 2.5
// expect 0,0: 0 3 4 2
// expect 1,0: 1 3 4 2
// manifest techniques.Glow: {"annotations": {"Author": "nobody"}}
// manifest techniques.Glow.passes.First: {"cull_mode": "none", "front_face": "cw", "depth": {"write": false, "compare": "less-equal"},
//   "other_state": {"FillMode": "Wireframe"}}
// manifest techniques.Glow.passes.Second.targets.0: {"write_mask": 3,
//   "blend": {"color": {"src_factor": "src-alpha", "dst_factor": "one-minus-src-alpha", "operation": "add"}}}
// manifest techniques.Glow.passes.Second: {"cull_mode": "none"}
// manifest wgsl resources.picture_sampler.sampler: {"min_filter": "linear", "mag_filter": "nearest", "address_mode_u": "repeat",
//   "address_mode_v": "clamp-to-edge", "lod_max_clamp": 0}
// manifest wgsl resources.Uniforms.members.world: {"source": "semantic.WORLDVIEWPROJECTION", "annotations": {"UIWidget": "None"}}
float4x4 world : WorldViewProjection < string UIWidget = "None"; >;
float half_value;

texture picture;
sampler picture_sampler = sampler_state {
    Texture = <picture>;
    MinFilter = Linear;
    AddressV = CLAMP;
};

float4 shade(float2 pixel : VPOS, uniform float number, uniform bool textured) : COLOR {
    if (textured) return tex2D(picture_sampler, pixel) * world[0];
    return float4(pixel.x, round(half_value), number, sqrt(-1.6 * half_value));
}

float4 sampled(uniform sampler source) : COLOR { return tex2D(source, 0.5); }

PixelShader textured_shader = compile ps_3_0 shade(0, true);

technique Glow < string Author = "nobody"; > {
    pass First {
        PixelShader = compile ps_3_0 shade(4, false);
        CullMode = None;
        ZWriteEnable = false;
        FillMode = Wireframe;
    }
    pass Second {
        PixelShader = (textured_shader);
        AlphaBlendEnable = TRUE;
        SrcBlend = SrcAlpha;
        DestBlend = InvSrcAlpha;
        ColorWriteEnable = RED | GREEN;
    }
    pass Third { PixelShader = compile ps_3_0 sampled(picture_sampler); }
}
