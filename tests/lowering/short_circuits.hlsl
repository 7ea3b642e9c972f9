// What the source skips is skipped, also where the target has no ?: or evaluates both of its arms.
// flags: --hlsl-version 2021
// set one: 1
// expect: 1 101 7 2
float one;
static float calls;

struct Pair { float a, b; };

bool note(float weight, bool result) { calls += weight; return result; }

float4 main() : SV_Target {
    bool yes = one > 0;
    float chosen = yes ? (note(1, true) ? 1 : 2) : (note(10, true) ? 3 : 4);
    int steps = 0;
    bool both = (!yes && note(1000, true)) || (note(100, yes) && steps++ == 0);
    Pair first = {7, 8}, second = {9, 10};
    Pair picked = first;
    if (!both) picked = second;
    yes || ++steps > 0;
    yes && ++steps > 0;
    return float4(chosen, calls, picked.a, steps);
}
