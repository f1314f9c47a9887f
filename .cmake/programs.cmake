# Options, packages and flags for this project's own programs.

option(WINDUP_PROGRAM "Build the windup program" ON)
option(WINDUP_EXAMPLES "Build the examples and the demo" ${WINDUP_PROGRAM})
option(WINDUP_BENCH "Build the benchmarks" ${WINDUP_EXAMPLES})
option(WINDUP_TESTS "Build the tests" ${WINDUP_EXAMPLES})
option(WINDUP_FETCH_ENTT "Fetch EnTT, for a benchmark and an example, if it is not installed" OFF)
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

if(WINDUP_PROGRAM OR WINDUP_EXAMPLES OR WINDUP_BENCH OR WINDUP_TESTS)
  windup_need(nlohmann_json 3.10 nlohmann/json v3.11.3)
  windup_need(fmt 8 fmtlib/fmt 10.2.1)
  windup_need(CLI11 2 CLIUtils/CLI11 v2.4.2)
  find_package(Threads REQUIRED)
endif()

macro(windup_need_csv)
  windup_find_csv()
  if(NOT TARGET libcsv::libcsv)
    message(STATUS "libcsv is not installed: fetching rgamble/libcsv")
    enable_language(C)
    # Its own CMakeLists.txt would add to the tests and the install.
    FetchContent_Declare(libcsv GIT_REPOSITORY https://github.com/rgamble/libcsv.git
      GIT_TAG 96b5da9553b5eda1bfe0ef15321d85f541a9af83 SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(libcsv)
    add_library(windup_csv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
    target_include_directories(windup_csv SYSTEM PUBLIC ${libcsv_SOURCE_DIR})
    add_library(libcsv::libcsv ALIAS windup_csv)
  endif()
endmacro()

# .ci/packages.sh puts EnTT here on a system that has no package of it.
list(APPEND CMAKE_PREFIX_PATH "$ENV{HOME}/.cache/windup/entt")
if(WINDUP_FETCH_ENTT)
  windup_need(EnTT 3.13 skypjack/entt v3.16.0)
else()
  find_package(EnTT 3.13 QUIET)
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
