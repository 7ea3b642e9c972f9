// Between them, in their profiles, these make FXC emit every instruction that it has for shader models 1.1 to 3.
float4 a, b;
float4 table[4];
float4x4 full;
float4x3 narrow;
row_major float3x3 rows;
struct Light {
    float3 direction;
    float range;
} lights[2];
int count;
bool flag;
sampler2D image : register(s1);
samplerCUBE sky;
sampler3D volume;

struct Varyings {
    float4 uv : TEXCOORD0;
    float4 first : TEXCOORD1;
    float4 second : TEXCOORD2;
    float4 color : COLOR0;
};

float4 vertex(float4 position : POSITION, float4 uv : TEXCOORD0, out Varyings output) : POSITION {
    static const float4 literal[3] = {{1, 2, 3, 4}, {0.5, 0, -1, 2}, {4, 3, 2, 1}};
    int index = uv.x + 0.5;
    output.uv = uv;
    output.first = table[index] + literal[index] + mul(position, full) + lit(uv.x - 0.5, uv.y * 0.4, 3) + dst(uv, a);
    output.first.xyz += mul(uv, narrow) + mul(rows, uv.xyz) + normalize(cross(uv.xyz, lights[1].direction)) * lights[0].range;
    output.second = float4(exp2(uv.x), log2(uv.y + 1), pow(uv.x + 1, b.y), 1 / (uv.y + 2)) + (uv < a) + (uv >= b) * 2;
    output.second += frac(uv * 0.3) + min(uv, a) + max(uv, b) + abs(uv - 1) + sign(uv - 0.5) + sin(uv.x) + lerp(a, b, uv);
#if MODEL >= 2
    [loop] for (int i = 0; i < count; i++) output.second += output.second.yzwx * 0.125;
    [branch] if (flag) output.first = output.first.wzyx + sqrt(output.uv + 1);
#endif
    output.color = uv * 1.5 - 0.75;
    return position;
}

float4 arithmetic(Varyings input) : COLOR {
    float4 uv = input.uv;
    float4 result = input.first * 0.25 - input.second * 0.125 + input.color;
    result += uv >= 0.31 ? a : saturate(b + uv);
    result.xyz += normalize(uv.xyz + 1) + cross(uv.xyz, a.xyz) + lerp(a.xyz, uv.xyz, b.x);
    result.w += dot(uv.xy, a.xy) + b.z + dot(uv, b) + pow(uv.x + 1, a.y) + exp2(uv.y) * log2(uv.x + 2) + cos(uv.x);
    return result + frac(uv * 0.4 + 0.1) + min(uv, a) * max(uv, b) + abs(uv - a) / (uv.x + 2) + rsqrt(uv.y + 1);
}

float4 textures(Varyings input) : COLOR {
    float4 uv = input.uv;
    clip(0.8 - uv.x);
    return tex2D(image, uv.xy) + tex2Dproj(image, float4(uv.xy, 0, 2)) * 2 + tex2Dbias(image, float4(uv.yx, 0, -1)) * 4 +
           texCUBE(sky, float3(1, uv.xy * 0.2)) + tex3D(volume, uv.xyx);
}

#if MODEL >= 3
float4 flow(Varyings input, float2 pixel : VPOS, float face : VFACE) : COLOR {
    float4 result = float4(pixel, abs(face), 0) + ddx(input.uv) * 8 + ddy(input.uv) * 16;
    [loop] for (int i = 0; i < 20; i++) {
        if (i > pixel.x) break;
        result += tex2Dlod(image, float4(pixel / 8, 0, 0)) * 0.25;
    }
    [branch] if (pixel.y > 1.5) result += tex2Dgrad(image, input.uv.xy, 0.01, 0.01);
    else result.xy = sin(result.yx);
    [branch] if (flag) result.w += exp2(result.x * 0.1);
    return result;
}

float4 indexed(float4 varyings[3] : TEXCOORD0) : COLOR {
    float4 result = 0;
    [loop] for (int i = 0; i < 3; i++) result = result * 0.5 + varyings[i];
    return result;
}
#endif
