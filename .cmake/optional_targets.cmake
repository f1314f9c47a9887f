# The targets that a game may opt into. A checkout and an installed package both include this.
# `windup_include_dir` and `windup_cli_dir` say where the sources are.
# `windup_is_installed` makes them imported targets, so that a library which links one can be exported.

if(TARGET windup::compiled)
  return()
endif()
cmake_policy(VERSION 3.21)

function(windup_publish name)
  if(windup_is_installed)
    add_library(windup::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(windup::${name} INTERFACE windup_${name})
  else()
    add_library(windup::${name} ALIAS windup_${name})
  endif()
endfunction()

# Makes a file for each part of the library that matches, so that they build side by side.
function(windup_add_parts pattern condition)
  file(STRINGS ${windup_include_dir}/windup/detail/implementation.hpp lines REGEX "parts/${pattern}[.]hpp")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "parts/[^.]*" part ${line})
    file(CONFIGURE OUTPUT ${windup_parts_dir}/${part}.cpp CONTENT "#if ${condition}\n${line}\n#endif\n")
    target_sources(windup_compiled PRIVATE ${windup_parts_dir}/${part}.cpp)
  endforeach()
endfunction()

# These two are built with the game's own flags, and only if they are linked.
add_library(windup_compiled STATIC EXCLUDE_FROM_ALL)
set_target_properties(windup_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Or position-independent code would not inline one rule into another.
target_compile_options(windup_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(windup_compiled PUBLIC windup::windup)
target_compile_definitions(windup_compiled PUBLIC WINDUP_COMPILED)
set(windup_parts_dir ${CMAKE_CURRENT_BINARY_DIR}/windup CACHE INTERNAL "")
windup_add_parts("[a-z_]+" 1)
windup_publish(compiled)

file(GLOB windup_commands ${windup_cli_dir}/*.cpp)
list(FILTER windup_commands EXCLUDE REGEX "/main[.]cpp$")
add_library(windup_program STATIC EXCLUDE_FROM_ALL ${windup_commands})
# Their headers cost more to compile than they do.
set_target_properties(windup_program PROPERTIES UNITY_BUILD ON)
target_link_libraries(windup_program PUBLIC windup_compiled)
windup_publish(program)

foreach(windup_name json fmt)
  add_library(windup_${windup_name} INTERFACE)
  target_link_libraries(windup_${windup_name} INTERFACE windup::windup)
  windup_publish(${windup_name})
endforeach()

# libcsv has no CMake package. With the static library, the program runs where libcsv is absent.
function(windup_find_csv)
  find_path(WINDUP_CSV_INCLUDE csv.h)
  find_library(WINDUP_CSV_LIBRARY NAMES libcsv.a csv)
  if(WINDUP_CSV_INCLUDE AND WINDUP_CSV_LIBRARY)
    add_library(libcsv::libcsv UNKNOWN IMPORTED)
    set_target_properties(libcsv::libcsv PROPERTIES IMPORTED_LOCATION ${WINDUP_CSV_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${WINDUP_CSV_INCLUDE})
  endif()
endfunction()

# Links a component to those of its packages that have a target here, and lists the others' targets.
# With `may_search`, it first looks for each that the game has not brought.
function(windup_link_packages name may_search absent)
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/versions.cmake)
  set(json nlohmann_json::nlohmann_json)
  set(fmt fmt::fmt)
  set(program ${json} fmt::fmt-header-only CLI11::CLI11 Threads::Threads libcsv::libcsv)
  get_property(linked GLOBAL PROPERTY windup_${name}_packages)
  set(missing "")
  foreach(library IN LISTS ${name})
    string(REGEX REPLACE "::.*" "" package ${library})
    if(package IN_LIST linked)
      continue()
    elseif(may_search AND NOT TARGET ${library} AND NOT TARGET ${package}::${package})
      if(package STREQUAL "libcsv")
        windup_find_csv()
      else()
        find_package(${package} ${windup_oldest_${package}} QUIET)
      endif()
    endif()
    if(NOT TARGET ${library} AND TARGET ${package}::${package})
      set(library ${package}::${package})
    endif()
    if(TARGET ${library})
      if(name STREQUAL "program")
        target_link_libraries(windup_program PUBLIC ${library})
      else()
        target_link_libraries(windup_${name} INTERFACE ${library})
      endif()
      if(package STREQUAL "nlohmann_json")
        target_link_libraries(windup_compiled PRIVATE ${library})
        windup_add_parts("json/[a-z_]+" "defined(__cpp_exceptions)")
      endif()
      set_property(GLOBAL APPEND PROPERTY windup_${name}_packages ${package})
    else()
      list(APPEND missing ${library})
    endif()
  endforeach()
  set(${absent} "${missing}" PARENT_SCOPE)
endfunction()

# For the end of a folder that has brought windup in, whose targets and paths the top one cannot see.
function(windup_finish_folder)
  foreach(name json fmt program)
    windup_link_packages(${name} FALSE absent)
  endforeach()
  foreach(package nlohmann_json fmt CLI11)
    set_property(GLOBAL APPEND PROPERTY windup_prefixes ${${package}_DIR} ${${package}_ROOT})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY windup_prefixes ${CMAKE_PREFIX_PATH})
endfunction()

# A component that was not asked for by name gets its packages last, once the game has had every
# chance to bring its own.
function(windup_finish_project)
  windup_finish_folder()
  get_property(CMAKE_PREFIX_PATH GLOBAL PROPERTY windup_prefixes)
  foreach(name json fmt program)
    windup_link_packages(${name} TRUE absent)
    # CMake then names what is missing, to whoever really links it.
    target_link_libraries(windup_${name} INTERFACE ${absent})
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL windup_finish_project)
