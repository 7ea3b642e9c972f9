// A hint stays when the preprocessor leaves its `if` out.
// expect: 3 3 3 3
float4 main() : SV_Target {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        [flatten] { sum += 3; }
        [branch] break;
    }
    [branch]
#if 0
    if (sum > 0) sum = 0;
#endif
    return sum;
}
