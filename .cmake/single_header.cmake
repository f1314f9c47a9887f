# cmake -P .cmake/single_header.cmake [OUTPUT]: joins the library into one header, windup.hpp unless named.
cmake_minimum_required(VERSION 3.21)
set(root ${CMAKE_CURRENT_LIST_DIR}/../include)
set(output windup.hpp)
if(CMAKE_ARGC GREATER 3)
  set(output ${CMAKE_ARGV3})
endif()

# Lists a header after all that it includes, and notes that it is wanted under that condition. The
# includes that the compile boundary guards are left to the calls of `want` below.
function(visit header condition)
  get_property(conditions GLOBAL PROPERTY conditions_${header})
  if(condition IN_LIST conditions)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY conditions_${header} "${condition}")
  file(READ ${root}/${header} text)
  string(REGEX REPLACE "#if[^\n]*WINDUP_(COMPILED|IMPLEMENTATION)[)]\n(#include[^\n]*\n+)+#endif" "" text "${text}")
  string(REGEX MATCHALL "<windup/[a-z0-9_/]+[.]hpp>\n" includes "${text}")
  foreach(included IN LISTS includes)
    string(REGEX REPLACE "[<>\n]" "" included "${included}")
    visit(${included} "${condition}")
  endforeach()
  set_property(GLOBAL APPEND PROPERTY order ${header})
endfunction()

function(want condition)
  foreach(pattern IN LISTS ARGN)
    file(GLOB headers RELATIVE ${root} ${root}/windup/${pattern})
    foreach(header IN LISTS headers)
      visit(${header} "(${condition})")
    endforeach()
  endforeach()
endfunction()

set(all "defined(WINDUP_WITH_ALL) || defined(WINDUP_WITH_JSON)")
want(1 windup.hpp)
want("defined(WINDUP_WITH_FMT)" io/format.hpp)
want("${all}" core/*.hpp space/*.hpp npc/*.hpp save/*.hpp net/*.hpp view/*.hpp)
want("defined(WINDUP_WITH_JSON)" io/*json.hpp io/sc*.hpp)
set(defines "(!defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION))")
want("${defines}" detail/parts/text.hpp detail/parts/content.hpp detail/parts/*rules.hpp detail/parts/storage.hpp
  detail/parts/world.hpp)
want("((${all}) && ${defines}) || defined(WINDUP_IMPLEMENTATION)" detail/parts/*.hpp)
want("defined(WINDUP_WITH_JSON) && ${defines}" detail/parts/json/*.hpp)

file(READ ${root}/../LICENSE licence)
file(WRITE ${output} "/*
windup as one header. It is generated, so make changes in the library's own.
Define these before including it for more than <windup/windup.hpp> has:

  WINDUP_WITH_ALL    NPCs, saves, networking and views
  WINDUP_WITH_JSON   those, and content and scenarios as JSON, which need nlohmann/json
  WINDUP_WITH_FMT    formatters, which need fmt

${licence}*/
#ifndef WINDUP_SINGLE_HEADER
#define WINDUP_SINGLE_HEADER
")
get_property(order GLOBAL PROPERTY order)
list(REMOVE_DUPLICATES order)
foreach(header IN LISTS order)
  file(READ ${root}/${header} text)
  string(REGEX REPLACE "#pragma once\n|#include <windup/[^>]*>\n" "" text "${text}")
  get_property(conditions GLOBAL PROPERTY conditions_${header})
  list(JOIN conditions " || " condition)
  file(APPEND ${output} "#if ${condition}\n${text}#endif\n")
endforeach()
file(APPEND ${output} "#endif\n")
