// An input attachment is read at the pixel, though the entry point has no position.
// size: 2x1
// texture albedo: 2x1 1 2 3 4  5 6 7 8
// expect 0,0: 1 2 3 4
// expect 1,0: 5 6 7 8
[[vk::input_attachment_index(0)]] SubpassInput albedo;

float4 base_color() { return albedo.SubpassLoad(); }
float4 main() : SV_Target { return base_color(); }
