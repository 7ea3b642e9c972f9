// A loop that ends within the count of its `[unroll(n)]` stays as it is.
// lacks: turns
// expect: 6 6 6 6
float4 main() : SV_Target {
    int sum = 0;
    [unroll(4)] for (int i = 0; i < 4; i++) sum += i;
    return sum;
}
