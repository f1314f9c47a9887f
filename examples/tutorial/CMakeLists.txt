cmake_minimum_required(VERSION 3.21)
project(first_game LANGUAGES CXX)

add_subdirectory(windup)
add_executable(first_game main.cpp)
target_link_libraries(first_game PRIVATE windup::compiled windup::json)
