// One eye is drawn at a time. A compute shader does not see these, and may define its own.
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UnityStereoClamp(uv, scaleAndOffset) (uv)
static const uint unity_StereoEyeIndex = 0;
