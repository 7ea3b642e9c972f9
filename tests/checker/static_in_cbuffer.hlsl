// A static in a cbuffer takes no room there, and may read the members before it.
// bytes Splits: 1 2 3 4 5 6 7 8 9
// expect: 1 6 8 9
cbuffer Splits {
    static const int COUNT = 2;
    float4 packed[COUNT];
    static float depths[8] = (float[8])packed;
    float after;
};
float4 main() : SV_Target { return float4(depths[0], depths[5], depths[7], after); }
