cmake_minimum_required(VERSION 3.18)
project(demo CUDA)

find_package(kprintf 1.0 REQUIRED)

add_executable(demo demo.cu)
target_link_libraries(demo PRIVATE kprintf::kprintf)
