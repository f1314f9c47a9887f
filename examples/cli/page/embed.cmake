# cmake -DOUTPUT=FILE.cpp -P embed.cmake: joins the report's files into one page, as C++.
# The scripts become one module, so no two may declare the same name.
cmake_minimum_required(VERSION 3.21)
set(here ${CMAKE_CURRENT_LIST_DIR})

# Adds a script to `script`, after those that it imports.
function(add_script name)
  if(name IN_LIST added)
    return()
  endif()
  list(APPEND added ${name})
  file(READ ${here}/${name} text)
  string(REGEX MATCHALL "from \"[.]/[a-z_]+[.]js\"" imports "${text}")
  foreach(import IN LISTS imports)
    string(REGEX MATCH "[a-z_]+[.]js" imported ${import})
    if(NOT imported STREQUAL "record.js") # It has only types.
      add_script(${imported})
    endif()
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
  set(script "${script}${text}" PARENT_SCOPE)
  set(added ${added} PARENT_SCOPE)
endfunction()

add_script(report.js)
file(READ ${here}/viewer.css style)
file(READ ${here}/report.html page)
string(REPLACE [[<link rel="stylesheet" href="viewer.css">]] "<style>\n${style}</style>" page "${page}")
string(REPLACE [[ src="report.js">]] ">${script}" page "${page}")

# As numbers, since MSVC limits a string's length.
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
string(REPLACE "0x0a," "0x0a,\n" bytes ${bytes})
file(WRITE ${OUTPUT} "#include <string_view>
namespace windup::detail::program {
std::string_view report_page() {
    static const unsigned char page[] = {${bytes}};
    return {reinterpret_cast<const char*>(page), sizeof page};
}
}
")
