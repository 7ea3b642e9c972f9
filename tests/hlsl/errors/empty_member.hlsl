// The member takes no bytes in Direct3D, and some in every output.
// targets: wgsl
// error: 6:24 empty struct
struct Empty {};
struct Item { float x; Empty gap; float y; };
StructuredBuffer<Item> items;
float4 main() : SV_Target { return items[1].y; }
