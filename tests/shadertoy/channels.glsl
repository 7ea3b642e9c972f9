// A channel takes its kind from its use.
// targets: wgsl essl300
// texture iChannel0: 1x1 1 2 3 4 5 6
// texture iChannel1: 1x1x2 7 8
// texture iChannel2: 1x1x2 9 10
// sampler: nearest
// expect: 4 8 9 1
// manifest resources.iChannel0: {"view_dimension": "cube"}
// manifest resources.iChannel1: {"view_dimension": "3d"}
float front(sampler3D volume) { return texture(volume, vec3(0.25)).x; }

void mainImage(out vec4 color, vec2 at) {
    float width = float(textureSize(iChannel0, 0).x);
    color = vec4(texture(iChannel0, vec3(0, -1, 0)).x, texelFetch(iChannel1, ivec3(0, 0, 1), 0).x, front(iChannel2), width);
}
