"""A user's project, with its marked loop in a library and C++ beside it."""

FILES = {
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.19)
project(user C CXX)
find_package(accel ${WANTED} REQUIRED)

add_library(squares STATIC squares.c)
target_link_libraries(squares PUBLIC accel::accel)

add_executable(program main.c)
target_link_libraries(program PRIVATE squares)

add_library(other OBJECT other.cc)
target_link_libraries(other PRIVATE squares)
""",
    "squares.c": """
long sum_squares(int count)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < count; i++)
        sum += (long)i * i;
    return sum;
}
""",
    "main.c": r"""
#include <accel.h>
#include <stdio.h>

long sum_squares(int count);

int main(void)
{
    long sum = sum_squares(1000);
    printf("%ld on %s\n", sum, accel_last_device());
}
""",
    "other.cc": """
#include <accel.h>

bool has_device()
{
    return accel_device_count() > 0;
}
""",
}
OUTPUT = "332833500 on opencl:0\n"
