// A matrix in a struct keeps its own order, whatever the member that holds the struct has.
// bytes Block: 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16
// expect: 5 6 7 8
struct Inner { row_major float4x4 rows; };
cbuffer Block { Inner inner; };

float4 main() : SV_Target { return inner.rows[1]; }
