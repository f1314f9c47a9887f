# Two folders that each find windup, and one that finds nothing.
cmake_minimum_required(VERSION 3.21)
project(siblings LANGUAGES CXX)

add_subdirectory(part first)
add_subdirectory(part second)
add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE first second windup::fmt)
target_compile_definitions(game PRIVATE OPTS_IN)
