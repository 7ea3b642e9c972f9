void main(float4 at : POSITION, out float4 position : SV_Position, out float2 near : SV_ClipDistance0, out float far : SV_ClipDistance1) {
    position = at;
    near = at.xy;
    far = at.z;
}
