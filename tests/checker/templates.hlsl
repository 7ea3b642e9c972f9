// Templates are deduced or given their arguments, and operators are methods.
// expect: 9 10 7 12
template <typename T> T square(T x) { return x * x; }
template <typename T, int N> T total(vector<T, N> v) {
    T sum = 0;
    for (int i = 0; i < N; i++) sum += v[i];
    return sum;
}
template <int N = 3> float times(float x) { return N * x; }

template <typename T> struct Pair {
    T first, second;
    Pair operator+(Pair other) {
        Pair sum = {first + other.first, second + other.second};
        return sum;
    }
    T operator[](int i) { return i == 0 ? first : second; }
};
template <typename T> T last(Pair<T> pair) { return pair[1]; }

float4 main(float4 position : SV_Position) : SV_Target {
    float one = step(0, position.x);
    Pair<vector<float, 2>> pair = {float2(1, 2), float2(3, 3.5) * one};
    return float4(square(3 * (int)one), total(float4(1, 2, 3, 4) * one), last(pair + pair).y,
                  times(2 * one) + times<6>(one));
}
