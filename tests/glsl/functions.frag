#version 450
// The built-in functions that have out arguments, or no twin in the IR. Each line adds 1 to a component.
// targets: wgsl glsl essl300 hlsl msl
// set one: 1
// expect: 4 5 4 4
uniform int one;
out vec4 color;

void main() {
    float f = float(one), whole;
    uint u = uint(one), carry, high, low;
    int exponent, signed_high, signed_low;
    color = vec4(0);

    color.x += float(modf(-2.75 * f, whole) == -0.75 && whole == -2.0);
    color.x += float(frexp(-12.0 * f, exponent) == -0.75 && exponent == 4);
    color.x += float(ldexp(0.75 * f, 4) == 12.0);
    color.x += float(abs(atan(f, -f) - 3.0 * atan(f)) < 1e-3);

    color.y += float(uaddCarry(0xffffffffu, 2u * u, carry) == 1u && carry == 1u);
    color.y += float(usubBorrow(u, 2u, carry) == 0xffffffffu && carry == 1u);
    umulExtended(0x80000001u * u, 6u, high, low);
    color.y += float(high == 3u && low == 6u);
    imulExtended(-3 * one, 0x40000000, signed_high, signed_low);
    color.y += float(signed_high == -1 && signed_low == 0x40000000);
    color.y += float(ivec3(bitCount(7u * u), findLSB(0u * u), findMSB(-5 * one)) == ivec3(3, -1, 2));

    color.z += float(mix(vec2(1, 2), vec2(3, 4), bvec2(one, 0)) == vec2(3, 2));
    color.z += float(mix(ivec2(1, 2), ivec2(3, 4), bvec2(0, one)) == ivec2(1, 4));
    color.z += float(clamp(vec2(-1, 5) * f, 0, 2) == vec2(0, 2) && step(1, vec2(0, f)) == vec2(0, 1));
    color.z += float(all(not(lessThan(ivec2(one, 2), ivec2(1)))));

    color.w += float(bitfieldExtract(-16 * one, 3, 2) == -2);
    color.w += float(bitfieldInsert(0u, 7u * u, 4, 2) == 48u);
    color.w += float(floatBitsToUint(f) == 0x3f800000u && intBitsToFloat(0x40000000 * one) == 2.0);
    color.w += float(unpackUnorm4x8(packUnorm4x8(vec4(f, 0, 0, f))) == vec4(1, 0, 0, 1));
}
