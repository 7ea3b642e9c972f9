// How the output reads.
// targets: wgsl
// snapshot: wgsl
#define STEPS 64
#define SQUARE(x) ((x) * (x))

static const float PI = 3.14159265f; // near enough

cbuffer Scene : register(b0) {
    float3 eye;  // in world space
    float time;

    // Seconds for one turn.
    float period;
};

Texture2D noise : register(t0);
SamplerState wrap : register(s0);

struct Hit {
    float distance;
    int material;
};

/* Turns a point
 * about the origin. */
void rotate(inout float2 p, float angle) {
    p = cos(angle) * p + sin(angle) * float2(p.y, -p.x);
}

Hit scene(float3 p) {
    rotate(p.xz, 2. * PI * time / period);
    p.xy *= .5;
    Hit hit = {length(p) - 1, p.y > 0 ? 1 : 2};
    return hit;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 ray = normalize(float3(uv * 2 - 1, 1));
    float travelled = 0;
    Hit hit;
    for (int i = 0; i < STEPS; i++) {
        hit = scene(eye + ray * travelled);
        if (hit.distance < 1e-3) break; // close enough
        travelled += hit.distance;
    }

    float4 color = uv.x > .5 ? noise.Sample(wrap, uv) : 1;
    switch (hit.material) {
    case 1: color.rgb *= SQUARE(travelled); break;
    case 2:
    case 3: color.a = 0; break;
    }
    do {
        color *= .5;
    } while (color.r > 1 && (hit.material & 0xFFL) != 0);
    color.rgb = lerp(color.rgb * float3(0.299, 0.587, 0.114), saturate(ray * travelled + eye * SQUARE(period)), smoothstep(0, 1, time / period));
    return color;
}
