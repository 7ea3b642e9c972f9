cmake_minimum_required(VERSION 3.20)
project(shader_headers CXX)

find_package(shxlate 0.1 REQUIRED)

add_executable(app main.cpp)
shxlate_add_shaders(app LANGUAGES wgsl msl hlsl SHADERS shaders/lit.hlsl shaders/flat.hlsl)
