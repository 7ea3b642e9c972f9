// Matrices that most targets lack, and ops on matrices that go by component.
// set one: 1
// expect: 17 39 14 1
// expect target1: 3 0.5 -4 6
// expect target2: 2 4 6 1
float one;

struct Holder { int2x2 counts; };

void main(out float4 a : SV_Target0, out float4 b : SV_Target1, out float4 c : SV_Target2) {
    Holder holder;
    holder.counts = int2x2(one, 2, 3, 4);
    a.xy = mul(holder.counts, int2(5, 6));
    float1x3 row = float1x3(one, 2, 3);
    a.z = mul(row, transpose(row))[0][0];
    a.w = all(holder.counts > 0) && !any(holder.counts == 5);

    float2x2 m = float2x2(one, -2, 3, 4);
    b.x = abs(m - 1)[0][1];
    b.y = (1 / m)[0][1] * -1;
    b.z = (-m)[1][1];
    m *= m;
    m += 2;
    b.w = m[0][1];

    float3x1 column = transpose(row) * 2;
    c = float4(column[0][0], column[1][0], column[2][0], (m > 4 ? m : 1)[0][0]);
}
