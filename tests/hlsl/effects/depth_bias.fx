// Direct3D 9's bias is a part of the depth range. The manifest counts the steps of a 24-bit buffer.
// valid: wgsl
// manifest techniques.Decal.passes.0.depth: {"bias": -16384}
float4 ps() : COLOR { return 1; }

technique Decal {
    pass {
        DepthBias = -0.0009765625;
        PixelShader = compile ps_2_0 ps();
    }
}
