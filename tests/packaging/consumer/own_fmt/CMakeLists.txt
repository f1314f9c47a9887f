# A game that names no component, and brings its own fmt after it has found windup.
cmake_minimum_required(VERSION 3.21)
project(own_fmt LANGUAGES CXX)

if(FOLDER)
  add_subdirectory(${FOLDER} windup)
else()
  find_package(windup REQUIRED)
endif()

add_library(our_fmt INTERFACE)
target_compile_definitions(our_fmt INTERFACE FMT_HEADER_ONLY OPTS_IN)
add_library(fmt::fmt ALIAS our_fmt)

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE windup::fmt windup::json)
