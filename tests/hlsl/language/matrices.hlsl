// The rows of a matrix are what constructors, indices and mul() count in, and mul() cuts what is too long.
// size: 3x1
// set one: 1
// expect 0,0: 4 321 63 32
// expect 1,0: 19 22 43 50
// expect 2,0: 4 -2 21 54
float one;

float4 main(float4 position : SV_Position) : SV_Target {
    float2x3 m = float2x3(1, 2, 3, 4, 5, 6) * one;
    matrix<float, 2, 2> a = {1, 2, 3, 4 * one}, b = {5, 6, 7, 8};
    if (position.x < 1) return float4(m[(int)one].x, mul(m, float3(1, 10, 100)).x, mul(float2(1, 10), m).z, mul(m[0], m[1]));
    if (position.x < 2) return (float4)mul(a, b);
    return float4(transpose(m)[0][1], determinant(a), mul(m, vector<float, 2>(1, 10)));
}
