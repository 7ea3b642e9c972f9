// A position may be an attribute, but a thread's number may not.
// flags: --stage vertex
// error: 4:50 SV_DispatchThreadID is not supported as a vertex input
float4 main(float4 position : SV_Position, uint3 id : SV_DispatchThreadID) : SV_Position { return position + id.x; }
