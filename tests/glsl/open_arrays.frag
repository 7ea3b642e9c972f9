// An array with no size is as long as its highest index needs, unless a later declaration says.
// set weights: 1 2 3
// expect: 3 5 7 4
#version 130
uniform float weights[];
float sums[];
float later[];

void fill() { later[1] = 7.0; }
float later[4];

void main() {
    fill();
    sums[5] = weights[1] + weights[2];
    gl_FragColor = vec4(weights[2], sums[5], later[int(weights[0])], later.length());
}
