// FXC would cut `v` to one component in each of these.
// error: 12:14 vector of one
// error: 13:10 vector of one
// error: 14:10 vector of one
// error: 15:10 vector of one
float1 loose;
float4 v;
vector<float, 1> made() { return v.x; }
float4 main(float x : TEXCOORD0) : SV_Target {
    float1 one = x;
    float4 r = one * v + lerp(v, 1, x) + max(one, x);
    r.xyzw = pow(v, loose);
    r += max(one * 2, v);
    r += min(v, made());
    r += step(float1(x), v);
    return r;
}
