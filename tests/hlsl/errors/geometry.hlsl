// targets: wgsl
// error: 6:6 'gs' is a geometry shader
struct Corner { float4 position : SV_Position; };

[maxvertexcount(3)]
void gs(triangle Corner corners[3], inout TriangleStream<Corner> stream) {
    for (int i = 0; i < 3; i++) stream.Append(corners[i]);
    stream.RestartStrip();
}

float4 ps() : SV_Target { return 1; }
