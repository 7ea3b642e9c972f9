// The intrinsics that have no twin elsewhere, or another meaning. Each pixel checks a few.
// size: 8x1
// set one: 1
// expect 0,0: -1.5 4.242641 3 1.25
// expect 1,0: 1 -1 2 4
// expect 2,0: 7 4 49 -1
// expect 3,0: 0.75 2 -0.5 -2
// expect 4,0: 1 0.5 0.0625 1
// expect 5,0: 4 -8 16 -32
// expect 6,0: 15360 0.5 1065353216 1
// expect 7,0: 0 127 255 255
float one;

float4 main(float4 position : SV_Position) : SV_Target {
    int whole = (int)one;
    float s, c, exponent, integer;
    switch ((int)position.x) {
    case 0:
        sincos(0.5 * one, s, c);
        return float4(fmod(-5.5 * one, 2), ldexp(3 * one, 0.5), log10(1000 * one), mad(s, s, c * c) + rcp(4 * one));
    case 1:
        return float4(3 * sign(2.5 * one) / 2, 3 * sign(-2.5 * one) / 2, round(float2(2.5, 3.5) * one));
    case 2: {
        uint bits = 0xB0u * whole;
        return float4(firstbithigh(bits), firstbithigh(-20 * whole),
                      firstbitlow(bits) * 10 + countbits(bits) + (reversebits(bits) >> 25), (int)firstbithigh(whole - 1u));
    }
    case 3: {
        float mantissa = frexp(3 * one, exponent), fraction = modf(-2.5 * one, integer);
        return float4(mantissa, exponent, fraction, integer);
    }
    case 4:
        return lit(0.5 * one, 0.25, 2);
    case 5:
        return float4(pow(-2 * one, 2), pow(-2 * one, 3), pow(-2 * one, 4.0), pow(-2 * one, 5));
    case 6:
        return float4(f32tof16(one), f16tof32(0x3800u * whole), asint(one), all(float2(one, 2)) && !any(float2(0, 1 - one)));
    default:
        return D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 1) * one);
    }
}
