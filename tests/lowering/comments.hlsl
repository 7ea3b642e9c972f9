// A comment stays a comment, in languages where /* nests or a backslash joins lines.
// expect: 1 2 3 4
// contains: kept beside its statement
// lacks: unused(

// This describes what is unused.
float unused(float x) { return x; }

float4 main() : SV_Target {
    float4 color = 1; /* one /* inside another */
    color.y = 2; // ends in a trigraph ??/
    color.z = 3; /* ends in a slash /*/
    color.w = 4; // kept beside its statement
    return color;
}
