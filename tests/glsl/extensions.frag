// The word of an extension that is not translated is refused with the name of its feature.
// targets: wgsl
// error: 11:18 barycentric coordinates
// error: 12:21 shader clocks
#version 450
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_ARB_shader_clock : require
layout(location = 0) out vec4 color;

void main() {
    color = vec4(gl_BaryCoordEXT, 1.0);
    color.xy = vec2(clock2x32ARB());
}
