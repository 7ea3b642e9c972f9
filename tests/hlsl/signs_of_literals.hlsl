// To FXC a hexadecimal or octal number is a uint. A decimal that is too large for an int becomes one where it meets one.
// set x: -5
// expect 0,0: 2 1 2 -2
// expect 1,0: -5910 59626 -5 -1
#define GOLDEN 2654435761
int x;
float4 main(float4 position : SV_Position) : SV_Target {
    if (position.x < 1) return float4(x % 0x3, x > 0x2, x % 03, x % int(0x3));
    return float4((x * GOLDEN) >> 16, (x * uint(GOLDEN)) >> 16, max(x, -2147483648), -2147483648 / 2147483648.0);
}
