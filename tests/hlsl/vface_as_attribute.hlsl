// Only a pixel shader has a face. Elsewhere the semantic is a name like any other.
// flags: -S vertex
// valid: wgsl glsl
// lacks: -1.0
float4 main(float4 position : VFACE) : SV_Position { return position; }
