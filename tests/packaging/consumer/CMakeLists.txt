# A game's project. tests/packaging/adoption copies it out of the checkout, and says how it gets windup.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
enable_testing()

if(FOLDER)
  add_subdirectory(${FOLDER} windup)
else()
  find_package(windup 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE windup::windup)
if(COMPONENTS)
  target_link_libraries(game PRIVATE windup::json windup::fmt)
  target_compile_definitions(game PRIVATE OPTS_IN)
endif()
