// FXC would take the array for the input registers, and refuse to index them.
// valid: hlsl
int which;
float4 main(float4 position : SV_Position, float2x2 turns[3] : TEXCOORD0) : SV_Target {
    return turns[which]._m10 + ((int[2][3])0)[which][1];
}
