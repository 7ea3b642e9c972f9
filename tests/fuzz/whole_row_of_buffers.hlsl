// targets: +vulkan -essl300
// error: 6:10 cannot use the array 'steps_1' as a whole
struct Step { float size; };
ConstantBuffer<Step> steps[2][2];
float4 main() : SV_Target {
    steps[1];
    return 0;
}
