cmake_minimum_required(VERSION 3.21)
file(STRINGS include/windup/core/version.hpp windup_version REGEX "version = ")
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" windup_version "${windup_version}")
project(windup VERSION ${windup_version} DESCRIPTION "Game skills and cooldowns" LANGUAGES CXX)

option(WINDUP_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
include(GNUInstallDirs)

add_library(windup_core INTERFACE)
add_library(windup::windup ALIAS windup_core)
set_target_properties(windup_core PROPERTIES EXPORT_NAME windup)
target_include_directories(windup_core INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(windup_core INTERFACE cxx_std_20)
# A debug build has more sections than a plain Windows object file can hold.
target_compile_options(windup_core INTERFACE
  $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>
  $<$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>)

# A game that adds this folder builds none of the programs, and gets none of their flags.
if(PROJECT_IS_TOP_LEVEL)
  include(.cmake/programs.cmake)
endif()
include(.cmake/optional_targets.cmake)
if(WINDUP_INSTALL)
  include(.cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  target_link_libraries(windup_compiled PUBLIC windup_flags)
  if(WINDUP_PROGRAM)
    windup_need_csv()
  endif()
  enable_testing()
  if(WINDUP_PROGRAM)
    add_subdirectory(examples/cli)
  endif()
  if(WINDUP_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(WINDUP_BENCH)
    add_subdirectory(bench)
  endif()
  if(WINDUP_TESTS)
    add_subdirectory(tests)
  endif()
endif()
