// targets: vulkan
// error: 5:28 only one block of push constants
// error: 6:28 only one block of push constants
struct Step { float size; };
[[vk::push_constant]] Step steps[2];
[[vk::push_constant]] Step last;
float4 main() : SV_Target { return steps[1].size + last.size; }
