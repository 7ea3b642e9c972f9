#version 450
// A local that is never written may hold what no constant could, in code that never runs.
// flags: -O
// set one: 1
// expect: 1 2 3 4
uniform int one;
out vec4 color;

void main() {
    float list[4] = float[4](one, 2.0, 3.0, 4.0);
    color = vec4(list[0], list[1], list[2], list[3]);
    int past = 5, below = -1, zero = 0, wide = 40, same = past;
    uint count = 40u;
    float low = 1.0, high = 0.0;
    if (one < 0) {
        color.x = list[past] + color[same] + list[below] + float(one / zero + one % zero + (one << wide) + (one >> count));
        int quotient = one;
        quotient /= zero;
        color.z = float(quotient);
        color.y = clamp(color.x, low, high) + smoothstep(low, low, color.x) + low / high + sqrt(-low);
        list[past] = float(bitfieldExtract(one, wide, wide));
    }
}
