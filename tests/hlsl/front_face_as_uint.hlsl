// Direct3D gives all ones for the front. Both windings are drawn, and the back leaves the pixel alone.
// vertices: 6
// expect: 65535 65535 0 1
float4 vs(uint id : SV_VertexID) : SV_Position {
    uint corner = id < 3 ? id : 5 - id;
    return float4(corner == 1 ? 3 : -1, corner == 2 ? 3 : -1, 0, 1);
}
float4 ps(uint front : SV_IsFrontFace) : SV_Target {
    if (front == 0) discard;
    return float4(front >> 16, front & 0xFFFF, 0, 1);
}
