// Lanterns over water: a ray-marched Shadertoy with soft shadows, reflections and fog.
// Drag the mouse to look around.

#define STEPS 80
#define FAR 40.0
#define TAU 6.2831853

const vec3 SUN = normalize(vec3(-0.5, 0.35, -0.8));

struct Hit {
    float distance;
    float glow; // 0 for stone and water, 1 for a lantern
};

mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

float roundedBox(vec3 p, vec3 halfSize, float radius) {
    vec3 q = abs(p) - halfSize;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0) - radius;
}

// A few sine waves, each turned against the one before.
float waves(vec2 p) {
    float height = 0.0, amplitude = 0.035;
    for (int i = 0; i < 4; i++) {
        height += amplitude * sin(p.x * 1.7 + iTime * 1.3);
        p = rotation(2.1) * p * 1.6;
        amplitude *= 0.55;
    }
    return height;
}

Hit scene(vec3 p) {
    float water = p.y - waves(p.xz);

    // One pillar and one lantern in each cell of a grid.
    vec2 cell = floor(p.xz / 5.0);
    vec3 local = vec3(mod(p.xz, 5.0) - 2.5, p.y).xzy;
    float pillar = roundedBox(local, vec3(0.3, 0.8, 0.3), 0.06);
    local.y -= 1.55 + 0.12 * sin(iTime + dot(cell, vec2(1.3, 2.1)));
    local.xz *= rotation(0.4 * iTime + cell.x);
    float lantern = roundedBox(local, vec3(0.16, 0.24, 0.16), 0.1);

    float solid = min(water, pillar);
    return lantern < solid ? Hit(lantern, 1.0) : Hit(solid, 0.0);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.004, 0.0);
    return normalize(vec3(scene(p + e.xyy).distance, scene(p + e.yxy).distance, scene(p + e.yyx).distance) -
                     scene(p).distance);
}

// Gives the distance travelled, and gathers light from the lanterns on the way.
float march(vec3 origin, vec3 direction, out Hit hit, inout float halo) {
    float t = 0.02;
    for (int i = 0; i < STEPS; i++) {
        hit = scene(origin + t * direction);
        halo += hit.glow * 0.02 * exp(-3.0 * hit.distance);
        if (hit.distance < 0.001 * t || t > FAR) break;
        t += hit.distance;
    }
    return t;
}

float shadow(vec3 p) {
    float light = 1.0;
    for (float t = 0.1; t < 4.0; t += 0.25) light = min(light, 6.0 * scene(p + t * SUN).distance / t);
    return clamp(light, 0.0, 1.0);
}

vec3 sky(vec3 direction) {
    vec3 color = mix(vec3(0.85, 0.42, 0.3), vec3(0.05, 0.08, 0.22), smoothstep(-0.05, 0.45, direction.y));
    return color + vec3(1.0, 0.7, 0.4) * pow(max(dot(direction, SUN), 0.0), 60.0);
}

vec3 trace(vec3 origin, vec3 direction) {
    vec3 color = vec3(0.0);
    float weight = 1.0;
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit;
        float halo = 0.0, t = march(origin, direction, hit, halo);
        color += weight * halo * vec3(1.0, 0.55, 0.2);
        if (t > FAR) return color + weight * sky(direction);

        origin += t * direction;
        vec3 normal = normalAt(origin);
        vec3 surface = vec3(0.02, 0.03, 0.06) + vec3(0.3, 0.2, 0.15) * max(dot(normal, SUN), 0.0) * shadow(origin);
        surface = mix(surface, vec3(2.0, 1.1, 0.4), hit.glow);
        float fog = 1.0 - exp(-0.002 * t * t);
        color += weight * mix(surface, sky(direction), fog);

        // Only the water reflects, and most at a shallow angle.
        if (origin.y > 0.1) break;
        weight *= (1.0 - fog) * (0.1 + 0.7 * pow(1.0 - abs(dot(normal, direction)), 3.0));
        direction = reflect(direction, normal);
        origin += 0.02 * normal;
    }
    return color;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 direction = normalize(vec3(uv, -1.8));
    direction.yz *= rotation(0.12);
    direction.xz *= rotation(0.25 + TAU * iMouse.x / iResolution.x);

    vec3 color = trace(vec3(0.0, 1.6, -0.6 * iTime), direction);
    color /= 1.0 + 0.4 * color; // tone mapping
    fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
