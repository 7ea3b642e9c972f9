// The same without -O: naga and FXC look through such locals.
// input: known_locals.frag
// set one: 1
// expect: 1 2 3 4
