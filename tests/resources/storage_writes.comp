// Updates, out arguments and lengths reach members that a target stores in another shape.
// bytes Data: 1 2 3 4  0u 0u 5u 0u  10 20 30 _  40 50 60 _
// expect turn: 2 3 2 9
// expect flags: 1 1
// expect count: 7
// expect low: -3
// expect points: 10 20 30 41 50 62
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data {
    layout(row_major) mat2 turn;
    bvec2 flags;
    uint count;
    int low;
    vec3 points[];
};

void flip(inout bool flag) { flag = !flag; }

void main() {
    int one = int(gl_GlobalInvocationID.x) + 1;
    turn[one].y += 5.0;
    turn[0][0]++;
    flip(flags.x);
    flags[one] = true;
    atomicAdd(count, uint(points.length()));
    atomicAdd(low, -3);
    points[one].xz += vec2(1, 2);
}
