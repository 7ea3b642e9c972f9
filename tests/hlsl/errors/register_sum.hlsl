// error: 2:17 only a plain number
Texture2D map : register(t2[1 + 1]);
float4 main() : SV_Target { return map[uint2(0, 0)]; }
