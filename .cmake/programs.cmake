# Options, packages and flags for this project's own programs.

option(WINDUP_PROGRAM "Build the windup program" ON)
option(WINDUP_EXAMPLES "Build the examples and the demo" ${WINDUP_PROGRAM})
option(WINDUP_BENCH "Build the benchmarks" ${WINDUP_EXAMPLES})
option(WINDUP_TESTS "Build the tests" ${WINDUP_EXAMPLES})
option(WINDUP_FETCH_ENTT "Fetch EnTT, for a benchmark and an example, if it is not installed" OFF)
set(WINDUP_GODOT "" CACHE FILEPATH "Godot 4's program, for building the add-on")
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
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(WINDUP_CCACHE ccache)
if(WINDUP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${WINDUP_CCACHE})
endif()

# Finds an installed package, or else fetches a pinned release of it.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/versions.cmake)
macro(windup_need package repository tag_prefix)
  find_package(${package} ${windup_oldest_${package}} QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "${package} is absent or too old: fetching ${repository} ${windup_pinned_${package}}")
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
      GIT_TAG ${tag_prefix}${windup_pinned_${package}} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()

if(WINDUP_PROGRAM OR WINDUP_EXAMPLES OR WINDUP_BENCH OR WINDUP_TESTS)
  # Or a fetched fmt would be installed with windup, over any that is there.
  set(FMT_INSTALL OFF CACHE BOOL "Install a fetched fmt")
  windup_need(nlohmann_json nlohmann/json v)
  windup_need(fmt fmtlib/fmt "")
  windup_need(CLI11 CLIUtils/CLI11 v)
  find_package(Threads REQUIRED)
endif()

macro(windup_need_csv)
  windup_find_csv()
  if(NOT TARGET libcsv::libcsv)
    message(STATUS "libcsv is not installed: fetching rgamble/libcsv")
    enable_language(C)
    FetchContent_Declare(libcsv GIT_REPOSITORY https://github.com/rgamble/libcsv.git
      GIT_TAG ${windup_pinned_libcsv})
    FetchContent_MakeAvailable(libcsv)
    add_library(windup_csv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
    target_include_directories(windup_csv SYSTEM PUBLIC ${libcsv_SOURCE_DIR})
    add_library(libcsv::libcsv ALIAS windup_csv)
  endif()
endmacro()

# .ci/packages.sh puts EnTT here on a system that has no package of it.
list(APPEND CMAKE_PREFIX_PATH "$ENV{HOME}/.cache/windup/entt")
if(WINDUP_FETCH_ENTT)
  windup_need(EnTT skypjack/entt v)
else()
  find_package(EnTT ${windup_oldest_EnTT} QUIET)
endif()

# The flags of this project's own programs.
add_library(windup_flags INTERFACE)
target_link_libraries(windup_flags INTERFACE windup::windup)
target_compile_definitions(windup_flags INTERFACE WINDUP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(MSVC)
  target_compile_options(windup_flags INTERFACE /W4 /utf-8 $<$<BOOL:${WINDUP_WERROR}>:/WX>)
else()
  target_compile_options(windup_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${WINDUP_WERROR}>:-Werror>)
endif()
if(WINDUP_SANITIZE)
  target_compile_options(windup_flags INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(windup_flags INTERFACE -fsanitize=address,undefined)
endif()

# Optimising takes most of a build's time, so a program that needs less of it gets less.
function(windup_optimise target level)
  target_compile_options(${target} PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:${level}>)
endfunction()
