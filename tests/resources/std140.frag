// A mat3x2 has a register for each column, a float[20] one for each element, and a bool four bytes.
// A vec3 after a scalar in a struct is at 16.
// bytes Block: 1 2 _ _  3 4 _ _  5 6 _ _   7 _ _ _  8 9 10 _   1u 0u 2u _
// set weights[2]: 11
// manifest resources.Block.members.weights: {"offset": 96, "stride": 16}
// manifest resources.Block.members.inner.members.direction: {"offset": 16}
// expect: 5 6 10 11
#version 450
struct Inner { float scale; vec3 direction; };
layout(std140, binding = 0) uniform Block {
    mat3x2 transform;
    Inner inner;
    bool yes, no;
    int index;
    float weights[20];
};
layout(location = 0) out vec4 color;

float pick(float all[20]) { return all[index]; }

void main() {
    Inner copy = inner;
    color = vec4(transform * vec3(0, 0, 1), copy.direction.z, yes && !no ? pick(weights) : -1.0);
}
