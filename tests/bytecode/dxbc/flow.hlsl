// Control flow, arrays in registers, and registers that hold several types in turn.
float4 a, b;
int4 i;
uint4 u;

static const float3 palette[3] = {{1, 0.5, 0.25}, {0, 2, 4}, {-1, 0.125, 8}};
static const int primes[5] = {2, 3, 5, 7, 11};

float4 main(float4 position : SV_Position) : SV_Target {
    int x = position.x, y = position.y;
    if (x == 7 && y == 3) discard;
    float3 sum = 0;
    bool seen = false;
    [loop] for (int k = 0; k < x + 2; k++) {
        if (k == y) continue;
        sum += palette[uint(k) % 3] * a.xyz;
        [loop] for (uint m = 0; m < u.x; m++) {
            sum = sum.yzx + m;
            if (sum.x > 20) break;
        }
        seen = seen || sum.y < 0;
    }
    float2 swapped = a.xy;
    int steps = y;
    [loop] do { swapped = swapped.yx + float2(1, 0); } while (--steps > 0);
    float history[6];
    [loop] for (int h = 0; h < 6; h++) history[h] = h * b.x + primes[uint(h + x) % 5];
    [forcecase] switch (x) {
    case 0:
    case 1: sum.x += 1; break;
    case 4: return float4(swapped, b[y], 9);
    default: sum.z -= history[y + 1]; break;
    }
    [branch] if (seen) sum.y = -sum.y;
    else if (y > 1) sum.xz *= 0.5;
    return float4(sum, swapped.x - swapped.y * 3);
}
