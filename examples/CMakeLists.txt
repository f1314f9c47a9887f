add_executable(windup cli/main.cpp)
target_link_libraries(windup PRIVATE windup::compiled windup::json windup::fmt CLI11::CLI11)
windup_optimise(windup -O1)

foreach(example first_fight plain_values own_space own_effect)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE windup::compiled)
  windup_optimise(${example} -O0)
endforeach()
target_link_libraries(own_effect PRIVATE windup::json)

add_subdirectory(demo)
