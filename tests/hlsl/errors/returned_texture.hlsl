// targets: wgsl
// error: 4:11 an entry point cannot return a texture
Texture2D picture;
Texture2D main() : SV_Target { return picture; }
