include(${CMAKE_CURRENT_LIST_DIR}/windup-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/optional_targets.cmake)

set(windup_compiled_FOUND TRUE)
foreach(windup_part IN ITEMS "json;nlohmann_json" "fmt;fmt")
  list(POP_FRONT windup_part windup_name windup_package)
  if(TARGET ${windup_package}::${windup_package})
    set(windup_${windup_name}_FOUND TRUE)
  endif()
endforeach()

foreach(windup_name IN LISTS windup_FIND_COMPONENTS)
  if(windup_FIND_REQUIRED_${windup_name} AND NOT windup_${windup_name}_FOUND)
    set(windup_FOUND FALSE)
    set(windup_NOT_FOUND_MESSAGE "The component '${windup_name}' is missing. There are three: \
json, which needs nlohmann_json; fmt, which needs fmt; and compiled.")
  endif()
endforeach()
