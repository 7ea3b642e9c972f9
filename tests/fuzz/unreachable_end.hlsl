// A function whose last statement nothing reaches still ends with a return.
// set x: 1
// expect: 1 2 3 4
float x;
float block(float y) { { return y; } y++; }
float branches(float y) { if (y > 0) return 2; else return 0; y++; }
float plain(float y) { return 3 * y; y++; }
float4 main() : SV_Target { return float4(block(x), branches(x), plain(x), 4); }
