# cmake -P .cmake/single_header.cmake [OUTPUT]: joins the library into one header, windup.hpp unless named.
cmake_minimum_required(VERSION 3.21)
set(root ${CMAKE_CURRENT_LIST_DIR}/../include)
set(output windup.hpp)
if(CMAKE_ARGC GREATER 3)
  set(output ${CMAKE_ARGV3})
endif()

# Appends a header, with each of the library's that it includes in its place, unless it is there already.
function(join header)
  get_property(is_joined GLOBAL PROPERTY joined_${header})
  if(is_joined)
    return()
  endif()
  set_property(GLOBAL PROPERTY joined_${header} TRUE)
  file(READ ${root}/${header} rest)
  string(REPLACE "#pragma once\n" "" rest "${rest}")
  while(rest MATCHES "#include <(windup/[a-z0-9_/]+[.]hpp)>\n")
    set(included ${CMAKE_MATCH_1})
    string(FIND "${rest}" "${CMAKE_MATCH_0}" at)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    string(SUBSTRING "${rest}" 0 ${at} before)
    math(EXPR at "${at} + ${length}")
    string(SUBSTRING "${rest}" ${at} -1 rest)
    file(APPEND ${output} "${before}")
    join(${included})
  endwhile()
  file(APPEND ${output} "${rest}")
endfunction()

function(join_if condition)
  file(APPEND ${output} "\n#if ${condition}\n")
  list(TRANSFORM ARGN PREPEND ${root}/windup/)
  file(GLOB headers RELATIVE ${root} ${ARGN})
  foreach(header IN LISTS headers)
    join(${header})
  endforeach()
  file(APPEND ${output} "#endif\n")
endfunction()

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
join(windup/windup.hpp)
join_if("defined(WINDUP_WITH_FMT)" io/format.hpp)
join_if("defined(WINDUP_WITH_ALL) || defined(WINDUP_WITH_JSON)"
  core/*.hpp npc/*.hpp save/*.hpp net/*.hpp view/*.hpp)
join_if("defined(WINDUP_WITH_JSON)" io/*.hpp)
file(APPEND ${output} "#endif\n")
