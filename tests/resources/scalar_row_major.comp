// Under the scalar layout too, `row_major` reaches the matrices inside a struct.
// bytes Data: 1 2 3 4 5 6  1 2 3 4 5 6  0 0
// expect-bytes Data: _ _ _ _ _ _  _ _ _ _ _ _  3 2
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
struct Inner { mat2x3 m; };
layout(scalar, binding = 0) buffer Data {
    layout(row_major) Inner by_rows;
    Inner by_columns;
    vec2 result;
};

void main() { result = vec2(by_rows.m[0][1], by_columns.m[0][1]); }
