# Fails if a header includes from a folder above its own, or if one outside io/ and program/ includes
# a third-party library or does I/O. Also fails if a subject's definitions are included by anything but
# their list, since subjects know each other only by their declarations.
cmake_minimum_required(VERSION 3.21)
set(layers core space content actor combat sim npc save net view io program)
set(root ${CMAKE_CURRENT_LIST_DIR}/../include/windup)

file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
list(FILTER headers INCLUDE REGEX "/")
if(NOT headers)
  message(FATAL_ERROR "There are no headers in ${root}")
endif()

file(STRINGS ${root}/combat/definitions.hpp definitions REGEX "^#include")

foreach(header IN LISTS headers)
  string(REGEX MATCH "^[^/]+" folder ${header})
  list(FIND layers ${folder} own_rank)
  file(READ ${root}/${header} text)
  if(text MATCHES "[^\n -~]")
    message(SEND_ERROR "${header} is not plain ASCII, which MSVC warns of under some code pages")
  endif()
  file(STRINGS ${root}/${header} lines REGEX "^# *include")
  foreach(line IN LISTS lines)
    if(line IN_LIST definitions AND NOT header STREQUAL "combat/definitions.hpp")
      message(SEND_ERROR "${header} includes a subject's definitions: ${line}")
    elseif(line MATCHES "<windup/([a-z]+)/")
      list(FIND layers ${CMAKE_MATCH_1} rank)
      if(rank EQUAL -1 OR rank GREATER own_rank)
        message(SEND_ERROR "${header} reaches above its layer: ${line}")
      endif()
    elseif(NOT folder MATCHES "^(io|program)$" AND NOT line MATCHES "<windup/fwd.hpp>|WINDUP_CONFIG"
           AND (NOT line MATCHES "<[a-z_]+>" OR line MATCHES "stream|cstdio|filesystem"))
      message(SEND_ERROR "${header} is outside io/ and program/, and may not have: ${line}")
    endif()
  endforeach()
endforeach()
