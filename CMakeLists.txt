cmake_minimum_required(VERSION 3.21)
project(windup VERSION 0.1.0 DESCRIPTION "Game skills and cooldowns" LANGUAGES CXX)

add_library(windup_core INTERFACE)
add_library(windup::windup ALIAS windup_core)
target_include_directories(windup_core INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(windup_core INTERFACE cxx_std_20)

# A game that adds this folder gets the target above, and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(WINDUP_TESTS "Build the tests" ON)
option(WINDUP_BENCH "Build the benchmark" ON)
option(WINDUP_WERROR "Treat warnings as errors" OFF)
option(WINDUP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(WINDUP_CCACHE ccache)
if(WINDUP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${WINDUP_CCACHE})
endif()

# Finds an installed package, or else fetches a pinned release of it.
include(FetchContent)
macro(windup_need package version repository tag)
  find_package(${package} ${version} QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "${package} is not installed: fetching ${repository} ${tag}")
    FetchContent_Declare(${package}
      GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()

windup_need(nlohmann_json 3.10 nlohmann/json v3.11.3)
windup_need(fmt 8 fmtlib/fmt 10.2.1)
windup_need(CLI11 2 CLIUtils/CLI11 v2.4.2)

add_library(windup_json INTERFACE)
add_library(windup::json ALIAS windup_json)
target_link_libraries(windup_json INTERFACE windup::windup nlohmann_json::nlohmann_json)

add_library(windup_fmt INTERFACE)
add_library(windup::fmt ALIAS windup_fmt)
target_link_libraries(windup_fmt INTERFACE windup::windup fmt::fmt)

# The flags of this project's own programs.
add_library(windup_flags INTERFACE)
target_link_libraries(windup_flags INTERFACE windup::windup)
target_compile_definitions(windup_flags INTERFACE WINDUP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(MSVC)
  target_compile_options(windup_flags INTERFACE /W4 /utf-8 /bigobj $<$<BOOL:${WINDUP_WERROR}>:/WX>)
else()
  target_compile_options(windup_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${WINDUP_WERROR}>:-Werror>)
endif()
if(WINDUP_SANITIZE)
  target_compile_options(windup_flags INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(windup_flags INTERFACE -fsanitize=address,undefined)
endif()

# The rules of `windup::world`, compiled once for all the files that link this.
file(CONFIGURE OUTPUT windup.cpp CONTENT "#define WINDUP_IMPLEMENTATION\n#include <windup/windup.hpp>\n")
add_library(windup_compiled STATIC ${PROJECT_BINARY_DIR}/windup.cpp)
add_library(windup::compiled ALIAS windup_compiled)
target_link_libraries(windup_compiled PUBLIC windup_flags)
target_compile_definitions(windup_compiled INTERFACE WINDUP_COMPILED)

# Optimising takes most of a build's time, so a program that needs less of it gets less.
function(windup_optimise target level)
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:${level}>)
endfunction()

enable_testing()
add_subdirectory(examples)
if(WINDUP_BENCH)
  add_subdirectory(bench)
endif()
if(WINDUP_TESTS)
  add_subdirectory(tests)
endif()
