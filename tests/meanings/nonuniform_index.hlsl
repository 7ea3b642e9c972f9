// An index that differs between pixels stays marked, or a driver may take one pixel's for the whole wave.
// valid: vulkan glsl
// contains vulkan: layers[nonuniformEXT(
// lacks glsl: layers_smooth[
Texture2D layers[2];
SamplerState smooth;

float4 main(float4 position : SV_Position) : SV_Target {
    return layers[NonUniformResourceIndex((uint)position.x)].Sample(smooth, 0.5);
}
