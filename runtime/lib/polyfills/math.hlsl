// What some target lacks of the IR's mathematics. `op_NAME` stands in for the op of that name in ir/ops.def. Where the op
// takes any vector, a vector of four stands for each size, a scalar included.

float4 op_mod(float4 x, float4 y) { return x - y * floor(x / y); }
float4 op_remainder(float4 x, float4 y) { return x - y * trunc(x / y); }
int4 op_remainder(int4 x, int4 y) { return x - y * (x / y); }
float4 op_trunc(float4 x) { return ceil(min(x, 0.0)) + floor(max(x, 0.0)); }

float4 op_round(float4 x) {
    float4 below = floor(x);
    float4 odd = below - 2.0 * floor(below * 0.5);
    return below + (x - below == 0.5 ? odd : step(0.5, x - below));
}

int4 op_abs(int4 x) { return x < 0 ? -x : x; }
int4 op_sign(int4 x) { return int4(x > 0) - int4(x < 0); }
int4 op_min(int4 x, int4 y) { return x < y ? x : y; }
int4 op_max(int4 x, int4 y) { return x > y ? x : y; }
int4 op_clamp(int4 x, int4 low, int4 high) { return min(max(x, low), high); }

float4 op_smoothstep(float4 start, float4 end, float4 x) {
    float4 t = saturate((x - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}

float4 op_radians(float4 x) { return x * 0.01745329252; }
float4 op_degrees(float4 x) { return x * 57.295779513; }

// 128 is a valid exponent, and 2 to its power is no float.
float4 op_ldexp(float4 x, int4 exponent) {
    return x * exp2(float4(min(exponent, 127))) * exp2(float4(max(exponent - 127, 0)));
}

float4 op_frexp_fraction(float4 x) { return x == 0.0 ? x : asfloat((asuint(x) & 0x807FFFFFu) | 0x3F000000u); }
int4 op_frexp_exponent(float4 x) { return x == 0.0 ? 0 : int4((asuint(x) >> 23u) & 0xFFu) - 126; }

float4 op_sinh(float4 x) { return 0.5 * (exp(x) - exp(-x)); }
float4 op_cosh(float4 x) { return 0.5 * (exp(x) + exp(-x)); }

float4 op_tanh(float4 x) {
    float4 e = exp(2.0 * min(x, 20.0));
    return (e - 1.0) / (e + 1.0);
}

float4 op_asinh(float4 x) {
    float4 size = log(abs(x) + sqrt(x * x + 1.0));
    return x < 0.0 ? -size : size;
}

float4 op_acosh(float4 x) { return log(x + sqrt(x * x - 1.0)); }
float4 op_atanh(float4 x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

// Compilers may assume that no float is NaN or infinite, so these test the bits.
bool4 op_is_nan(float4 x) { return (asuint(x) & 0x7FFFFFFFu) > 0x7F800000u; }
bool4 op_is_inf(float4 x) { return (asuint(x) & 0x7FFFFFFFu) == 0x7F800000u; }

float op_reflect(float incident, float normal) { return incident - 2.0 * normal * incident * normal; }
float op_face_forward(float normal, float incident, float reference) { return reference * incident < 0.0 ? normal : -normal; }

float op_refract(float incident, float normal, float eta) {
    float cosine = normal * incident;
    float k = 1.0 - eta * eta * (1.0 - cosine * cosine);
    return k < 0.0 ? 0.0 : eta * incident - (eta * cosine + sqrt(k)) * normal;
}

float op_determinant(float2x2 m) { return m[0].x * m[1].y - m[0].y * m[1].x; }
float op_determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }

float op_determinant(float4x4 m) {
    return dot(cross(m[0].xyz, m[1].xyz), m[2].xyz * m[3].w - m[3].xyz * m[2].w) +
           dot(cross(m[2].xyz, m[3].xyz), m[0].xyz * m[1].w - m[1].xyz * m[0].w);
}

float2x2 op_inverse(float2x2 m) { return float2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m)); }

float3x3 op_inverse(float3x3 m) {
    float3x3 cofactors = float3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(cofactors) * (1.0 / dot(m[0], cofactors[0]));
}

float4x4 op_inverse(float4x4 m) {
    float3 s = cross(m[0].xyz, m[1].xyz);
    float3 t = cross(m[2].xyz, m[3].xyz);
    float3 u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    float3 v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    float4 a = float4(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t));
    float4 b = float4(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t));
    float4 c = float4(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s));
    float4 d = float4(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s));
    return transpose(float4x4(a, b, c, d)) * (1.0 / (dot(s, v) + dot(t, u)));
}
