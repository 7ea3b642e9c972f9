// targets: wgsl
// error: 5:37 must be a scalar with a constant value
// error: 6:34 must be a scalar with a constant value
// error: 7:34 already has the constant_id 1
[[vk::constant_id(0)]] const float2 SIZE = 1;
[[vk::constant_id(1)]] const int COUNT;
[[vk::constant_id(1)]] const int AGAIN = 2;
float4 main() : SV_Target { return SIZE.x + COUNT; }
