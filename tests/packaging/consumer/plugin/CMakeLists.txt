# An engine's plugin: a shared library with the compiled rules in it.
cmake_minimum_required(VERSION 3.21)
project(plugin LANGUAGES CXX)

find_package(windup REQUIRED)
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE windup::compiled)
add_executable(game host.cpp)
target_link_libraries(game PRIVATE plugin)
