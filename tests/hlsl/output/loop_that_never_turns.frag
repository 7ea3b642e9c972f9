#version 330
// FXC refuses a return from an inner [loop] that it knows never to turn.
// set count: 2
// expect: 3 4 0 1
#define LIGHTS 0
#define SHADOWS false
uniform int count;
out vec4 color;
uint by_count() {
    for (int i = 0; i < count; i++)
        for (int light = 0; light < LIGHTS; light++)
            if (gl_FragCoord.x > 3.0) return 1u;
    return 3u;
}
uint by_flag() {
    for (int i = 0; i < count; i++)
        for (int tap = 0; tap < count && SHADOWS; tap++)
            if (gl_FragCoord.x > 3.0) return 2u;
    return 4u;
}
void main() { color = vec4(by_count(), by_flag(), 0, 1); }
