#version 450
// targets: wgsl
// error: 10:8 'colour' is not supported
// error: 13:5 belongs to a vertex shader
// error: 14:13 takes vec2 where it is given vec3
// error: 15:13 no 'min' takes
// error: 16:13 offset must be constant
uniform sampler2D image;
layout(location = 0) out vec4 color;
layout(colour = 1) uniform float x;
void main() {
    color = gl_FragCoord;
    gl_Position = color;
    color = texture(image, color.xyz);
    color = min(color.xy, color);
    color = textureOffset(image, color.xy, ivec2(x));
}
