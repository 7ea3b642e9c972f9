// A point's size is undefined in GLSL ES, Vulkan and Metal unless the vertex stage writes it.
// size: 2x1
// topology: point-list
// vertices: 1
// contains glsl essl300: gl_PointSize = 1.0;
// contains msl: [[point_size]]
// expect 0,0: 0 0 0 0
// expect 1,0: 1 1 1 1
float4 place(uint id : SV_VertexID) : SV_Position { return float4(0.5, 0, 0, 1); }
float4 paint() : SV_Target { return 1; }

float4 wide(uint id : SV_VertexID, out float size : SV_PointSize) : SV_Position {
    size = 2;
    return float4(0, 0, 0, 1);
}

technique Points {
    pass { VertexShader = place; PixelShader = paint; PrimitiveTopology = POINTLIST; VertexCount = 1; }
    pass { VertexShader = wide; PixelShader = paint; PrimitiveTopology = POINTLIST; VertexCount = 1; }
}
