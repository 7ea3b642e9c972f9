// flags: -S vertex
// error: 6:20 cannot be a double
// error: 6:49 at most 8 clip and cull distances
// error: 7:24 one position
float4 main(
            double wide : TEXCOORD0, out float4 planes[3] : SV_ClipDistance,
            out float4 second : SV_Position1) : SV_Position {
    return 0;
}
