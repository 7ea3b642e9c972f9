// targets: wgsl
// error: 3:8 'uint16_t4' is not supported
static uint16_t4 color;
float4 main() : SV_Target { return 1; }
