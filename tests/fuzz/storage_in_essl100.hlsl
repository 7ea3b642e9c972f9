// targets: essl100
// error: 3:26 storage
StructuredBuffer<float4> colors;
float4 main() : SV_Target { return colors[0]; }
