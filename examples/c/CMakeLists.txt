cmake_minimum_required(VERSION 3.18)
project(triangle LANGUAGES C)

find_package(Rastra REQUIRED)

add_executable(triangle triangle.c)
target_link_libraries(triangle Rastra::EGL Rastra::GLESv2)

add_executable(triangle-static triangle.c)
target_link_libraries(triangle-static Rastra::Static)
