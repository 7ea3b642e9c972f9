// error: 6:23 cannot choose between
float4 condition;
float1x2 row;
float4x1 column;
float4 main() : SV_Target {
    return (condition ? row : column)._11;
}
