// To DXC a hexadecimal or octal number is an int.
// flags: --hlsl-version 2021
// set x: -5
// expect: -2 0 -2 -80
int x;
float4 main() : SV_Target { return float4(x % 0x3, x > 0x2, x % 03, x * 0x10); }
