// The time and the camera, which the pipelines and the Post Processing package all declare.
float4 _Time;
float4 _SinTime;
float4 _CosTime;
float4 unity_DeltaTime;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams;
float4 _ScreenParams;
float4 _ZBufferParams;
float4 unity_OrthoParams;
