// A lit, textured mesh, as WebGL 1 code is written: no version, no locations and no bindings.
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;

uniform mat4 model, viewProjection;

varying vec3 worldPosition, worldNormal;
varying vec2 surfaceUv;

void main() {
    worldPosition = (model * vec4(position, 1.0)).xyz;
    worldNormal = (model * vec4(normal, 0.0)).xyz;
    surfaceUv = uv;
    gl_Position = viewProjection * vec4(worldPosition, 1.0);
}
