// targets: wgsl
// error: 3:27 'sample' on the position alone
float4 main(sample float4 position : SV_Position) : SV_Target { return position; }
