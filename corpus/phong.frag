precision mediump float;

#define LIGHTS 2

struct Light {
    vec3 position;
    vec3 color;
};

uniform Light lights[LIGHTS];
uniform vec3 eye;
uniform float shininess;
uniform sampler2D albedo;

varying vec3 worldPosition, worldNormal;
varying vec2 surfaceUv;

void main() {
    vec3 normal = normalize(worldNormal), toEye = normalize(eye - worldPosition);
    vec4 base = texture2D(albedo, surfaceUv);
    vec3 color = 0.1 * base.rgb; // ambient light
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toLight = normalize(lights[i].position - worldPosition);
        float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), shininess);
        color += lights[i].color * (base.rgb * max(dot(normal, toLight), 0.0) + highlight);
    }
    gl_FragColor = vec4(color, base.a);
}
