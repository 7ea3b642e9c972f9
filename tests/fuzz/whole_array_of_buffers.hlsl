// targets: +vulkan -essl300
// error: 6:5 cannot use the array 'steps' as a whole
struct Step { float size; };
ConstantBuffer<Step> steps[2];
float4 main() : SV_Target {
    steps;
    return 0;
}
