// The host's declarations come first, and an error keeps the user's line.
// flags: --prelude $HERE/prelude.hlsli
// error: 5:12 'host_tme'
float4 main() : SV_Target {
    return host_tme;
}
