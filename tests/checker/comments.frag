#version 330
// Comments stay beside their statements, and constant macros keep their names.
// targets: wgsl glsl
// snapshot: wgsl glsl

#define STEPS 4 // more is slower
#define UNUSED 1
#define HALF_STEPS (STEPS / 2)

// The light.
struct Light {
    vec3 direction; // towards it
    // In lux.
    float power;
};

uniform Light light; // the only one
// Seconds.
uniform float time;
out vec4 color;

/* Adds up
   some steps. */
void main() { // the entry point
    float sum = 0.0; // so far

    // Each step counts less.
    for (int i = 0; i < STEPS; i++) // not unrolled
        sum += 1.0 / float(i + 1); // harmonic
    if (sum > time) {
        sum = time;
    } // clamped
    // Too dark to see.
    else if (sum < 0.1) discard;
    switch (int(time)) {
    // At the start.
    case HALF_STEPS: sum *= 2.0; break; // flash
    default: break;
    }
    color = vec4(light.direction * // tinted
                 light.power, sum);
    // Nothing follows.
}
