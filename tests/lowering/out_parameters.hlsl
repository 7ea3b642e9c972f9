// Arguments are copied in and out: an alias, a global or a moving index must not show.
// set one: 1
// expect: 11 1 6 2
// expect target1: 0 5 0 9
float one;
static float shared_value;
static int cursor;

float write_then_read(inout float a, inout float b) { a += 10; b = a + 0 * b; return b; }
float peek(inout float x) { x += 5; return shared_value; }
void move_cursor(inout float x) { cursor++; x += 1; }
void half_set(out float2 v, bool both) { v.y = 5; if (both) v.x = 4; }
void maybe(out float x, bool wanted) { if (!wanted) return; x = 3; }
float twice(float x) { x *= 2; return x; }

void main(out float4 a : SV_Target0, out float4 b : SV_Target1) {
    float x = one;
    a.x = write_then_read(x, x);
    shared_value = one;
    a.y = peek(shared_value);
    a.z = shared_value;
    float list[2] = {one, 7};
    move_cursor(list[cursor]);
    a.w = list[0];

    b = 8;
    half_set(b.xy, one < 0);
    maybe(b.z, one < 0);
    float kept = 3 * one;
    b.w = twice(kept) + kept;
}
