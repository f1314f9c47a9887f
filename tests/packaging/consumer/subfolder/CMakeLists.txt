# A game in a subfolder, with a fmt of its own that the top folder cannot see.
cmake_minimum_required(VERSION 3.21)
project(subfolder LANGUAGES CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WRAPS)
  list(PREPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/game/vendored)
  find_package(windup REQUIRED)
endif()
add_subdirectory(game part)
