// A loop's counter outlives the loop, as in FXC.
// set n: 3
// expect: 3 3 7 1
int n;
float4 main() : SV_Target {
    float sum = 0;
    for (int i = 0, unused = 1; i < n; i++) sum += i;
    float last = i;
    for (i = 5; i < 7; i++) {}
    return float4(sum, last, i, 1);
}
