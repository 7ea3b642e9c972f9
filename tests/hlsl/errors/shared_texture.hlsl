// targets: msl
// error: 4:32 'picture' cannot be shared
// error: 5:33 'numbers' cannot be shared
groupshared RWTexture2D<float> picture;
groupshared RWByteAddressBuffer numbers;
[numthreads(1, 1, 1)] void main() { picture[uint2(0, 0)] = numbers.Load(0); }
