// A member packs into the last register of an array or a struct, and a float4x3 takes three registers.
// bytes Tail: 1 _ _ _ 2 _ _ _ 3 _ _ _ 4 _ _ _ 5 _ _ _ 6 _ _ _ 7 _ _ _ 8 _ _ _ 9 _ _ _ 10 _ _ _ 11 _ _ _ 12 _ _ _ 13 _ _ _ 14 _ _ _
//   15 16 1u 14u
// bytes Bones: 1 2 3 4 5 6 7 8 9 10 11 12  13 14 15 16 17 18 19 20 21 22 23 24
// bytes Placed: _ 1 2 3  _ _ _ _  4 _ _ _
// manifest resources.Tail.members.b: {"offset": 228}
// manifest resources.Bones.members.second: {"offset": 48}
// manifest resources.Placed: {"size": 48}
// expect: 15 16 13 1
// expect target1: 13 17 21 20
// expect target2: 1 2 3 4
cbuffer Tail { float a[15]; float b; bool enabled; int last; };
cbuffer Bones { float4x3 first; float4x3 second; };
cbuffer Placed { float late : packoffset(c2); float3 early : packoffset(c0.y); };

void main(out float4 tail : SV_Target0, out float4 bones : SV_Target1, out float4 placed : SV_Target2) {
    tail = float4(a[last], b, a[last - 2], enabled);
    bones = float4(mul(float4(1, 0, 0, 0), second), second[3][1] + first[0][0] - 1);
    placed = float4(early, late);
}
