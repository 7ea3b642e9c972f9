// The attributes of DXC's Vulkan dialect.
// targets: wgsl hlsl
// set pushed.tint: 0.5 0.25
// set scale: 2
// varying uv: 3 4
// expect: 0.5 2 3 5
// manifest wgsl resources.Material: {"group": 1, "binding": 2}
// manifest resources.pushed: {"push_constant": true}
// manifest resources.pushed.members.tint: {"offset": 16}
// manifest entry_points.main.inputs.uv: {"location": 3}
struct Push { [[vk::offset(16)]] float2 tint; };
[[vk::push_constant]] Push pushed;
[[vk::binding(2, 1)]] cbuffer Material { float scale; };
[[vk::constant_id(7)]] const int STEPS = 5;

float4 main([[vk::location(3)]] float2 uv : POSITION0) : SV_Target { return float4(pushed.tint.x, scale, uv.x, STEPS); }
