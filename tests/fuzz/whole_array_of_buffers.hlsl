// targets: +vulkan -essl300
// error: 5:5 cannot use the array 'lists' as a whole
StructuredBuffer<float> lists[2];
float4 main() : SV_Target {
    lists;
    return 0;
}
