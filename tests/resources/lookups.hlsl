// A layer is rounded, and a gather takes both an offset and a component.
// targets: -essl300
// texture layers: 1x1x3 10 20 30
// texture grid: 2x2 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16
// expect: 30 10 20 10
// expect target1: 14 14 6 6
Texture2DArray layers;
Texture2D grid;
SamplerState nearest;

float layer(float index) { return layers.Sample(nearest, float3(0.5, 0.5, index)).x; }

void main(out float4 rounded : SV_Target0, out float4 gathered : SV_Target1) {
    rounded = float4(layer(1.6), layer(0.4), layer(0.9), layer(-2));
    gathered = grid.GatherGreen(nearest, 0.5, int2(1, 0));
}
