// error: 4:8 cannot return a string
// error: 5:19 cannot be a string
// error: 7:12 cannot have the type
string name() { return "a"; }
float size(string text) { return 1; }
float4 main() : SV_Target {
    string names[2];
    return 0;
}
