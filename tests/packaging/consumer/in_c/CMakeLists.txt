# A game in C, from the file that SOURCE names.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(windup REQUIRED COMPONENTS c)
add_executable(game ${SOURCE})
target_link_libraries(game PRIVATE windup::c)
