// Old code uses names that later versions reserve, and a target must not hide a function that it needs.
// targets: wgsl glsl essl100 essl300
// texture texture: 1x1 0.5
// set input_: 2
// varying sample: 0.5 0.5
// expect: 0.5 2 3 1
uniform sampler2D texture;
uniform float input_;
varying vec2 sample;

float round(float x) { return floor(x + 0.5); }
vec4 look(sampler2D sampler, vec2 buffer) { return texture2D(sampler, buffer); }

void main() {
    float flat_ = input_, lessThan = 2.5, mix = 1.0;
    gl_FragColor = vec4(look(texture, sample).x, flat_, round(lessThan), mix);
}
