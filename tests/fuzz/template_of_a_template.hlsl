// error: 6:5 declares no function or struct
template <typename T>
template <typename U>
void twice(U value) {}
float4 main() : SV_Target {
    twice<float>(1);
    return 0;
}
