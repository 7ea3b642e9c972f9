// Between object, world, view, clip and tangent space. The pipeline defines the UNITY_MATRIX_ macros first.
#define UNITY_SPACE_TRANSFORMS_INCLUDED

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w >= 0.0 ? 1.0 : -1.0; }
#define GetAbsolutePositionWS(position) (position)
#define GetCameraRelativePositionWS(position) (position)

float3 TransformObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1.0)).xyz; }
float3 TransformWorldToObject(float3 position) { return mul(UNITY_MATRIX_I_M, float4(position, 1.0)).xyz; }
float3 TransformWorldToView(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1.0)).xyz; }
float3 TransformViewToWorld(float3 position) { return mul(UNITY_MATRIX_I_V, float4(position, 1.0)).xyz; }
float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1.0)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1.0)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

float3 NormalizeIf(float3 direction, bool normalized) { return normalized ? SafeNormalize(direction) : direction; }
float3 TransformObjectToWorldDir(float3 direction, bool normalized = true) {
    return NormalizeIf(mul((float3x3)UNITY_MATRIX_M, direction), normalized);
}
float3 TransformWorldToObjectDir(float3 direction, bool normalized = true) {
    return NormalizeIf(mul((float3x3)UNITY_MATRIX_I_M, direction), normalized);
}
float3 TransformWorldToViewDir(float3 direction, bool normalized = false) {
    return NormalizeIf(mul((float3x3)UNITY_MATRIX_V, direction), normalized);
}
float3 TransformViewToWorldDir(float3 direction, bool normalized = false) {
    return NormalizeIf(mul((float3x3)UNITY_MATRIX_I_V, direction), normalized);
}
float3 TransformWorldToHClipDir(float3 direction, bool normalized = false) {
    return NormalizeIf(mul((float3x3)UNITY_MATRIX_VP, direction), normalized);
}
float3 TransformObjectToWorldNormal(float3 direction, bool normalized = true) {
    return NormalizeIf(mul(direction, (float3x3)UNITY_MATRIX_I_M), normalized);
}
float3 TransformWorldToObjectNormal(float3 direction, bool normalized = true) {
    return NormalizeIf(mul(direction, (float3x3)UNITY_MATRIX_M), normalized);
}
#define TransformWorldToViewNormal TransformWorldToViewDir
#define TransformViewToWorldNormal TransformViewToWorldDir

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, cross(normal, tangent) * (handedness * GetOddNegativeScale()), normal);
}

float3 TransformTangentToWorld(float3 direction, float3x3 basis, bool normalized = false) {
    return NormalizeIf(mul(direction, basis), normalized);
}

// The true inverse, since an interpolated basis is not orthonormal.
float3 TransformWorldToTangent(float3 direction, float3x3 basis, bool normalized = true) {
    float3x3 cofactors = float3x3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    float volume = dot(basis[0], cofactors[0]);
    return normalized ? SafeNormalize(mul(cofactors, direction) * FastSign(volume)) : mul(cofactors, direction) / volume;
}

float3 TransformWorldToTangentDir(float3 direction, float3x3 basis, bool normalized = false) {
    return NormalizeIf(mul(basis, direction), normalized);
}

float3 TransformTangentToObject(float3 direction, float3x3 basis) { return TransformWorldToObjectNormal(mul(direction, basis)); }
float3 TransformObjectToTangent(float3 direction, float3x3 basis) {
    return TransformWorldToTangent(TransformObjectToWorldNormal(direction, false), basis);
}
