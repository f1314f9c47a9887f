# This folder as a project of its own, with windup installed.
cmake_minimum_required(VERSION 3.21)
project(own_rules LANGUAGES CXX)

find_package(windup REQUIRED COMPONENTS program)
add_executable(own_tool tool.cpp)
target_link_libraries(own_tool PRIVATE windup::program)
