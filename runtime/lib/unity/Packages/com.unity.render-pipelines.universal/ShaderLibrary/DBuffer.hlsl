// Generated shaders include this whether or not they take decals, which the stand-ins do not have.
