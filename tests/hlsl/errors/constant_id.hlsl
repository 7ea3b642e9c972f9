// targets: wgsl
// error: 4:37 must be a scalar with a constant value
// error: 5:34 must be a scalar with a constant value
[[vk::constant_id(0)]] const float2 SIZE = 1;
[[vk::constant_id(1)]] const int COUNT;
float4 main() : SV_Target { return SIZE.x + COUNT; }
