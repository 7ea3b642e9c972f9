// targets: hlsl
// error: 5:23 at most 4 of each
float4 main(out float4 near : SV_ClipDistance0,
            out float far : SV_ClipDistance1,
            out float cull : SV_CullDistance) : SV_Position {
    near = far = cull = 1;
    return 0;
}
