add_executable(windup main.cpp)
# So that the installed program needs no library of fmt's.
target_link_libraries(windup PRIVATE
  windup::compiled windup::json fmt::fmt-header-only CLI11::CLI11 Threads::Threads)
windup_optimise(windup -O1)
if(WINDUP_INSTALL)
  install(TARGETS windup)
endif()
