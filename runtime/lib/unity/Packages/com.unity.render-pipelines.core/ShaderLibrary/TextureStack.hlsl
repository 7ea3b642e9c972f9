// Generated shaders include this whether or not they use virtual textures, which the stand-ins do not have.
