windup_need(Catch2 catchorg/Catch2 v)

file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
add_executable(windup-tests ${sources})
target_link_libraries(windup-tests PRIVATE windup::compiled windup::json windup::fmt Threads::Threads)
windup_optimise(windup-tests -O0)
# The headers cost more to compile than the tests do, so the files are joined into a few.
set_target_properties(windup-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 11)

if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  add_library(catch2_main OBJECT support/catch2_main.cpp)
  target_link_libraries(catch2_main PUBLIC Catch2::Catch2)
  target_compile_options(catch2_main PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_link_libraries(windup-tests PRIVATE catch2_main)
  target_compile_definitions(windup-tests PRIVATE WINDUP_CATCH_VERSION=2)
else()
  target_link_libraries(windup-tests PRIVATE Catch2::Catch2WithMain)
  target_compile_definitions(windup-tests PRIVATE WINDUP_CATCH_VERSION=3)
endif()

list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR} ${catch2_SOURCE_DIR}/extras)
include(Catch)
# Minutes of simulated play take too long under the sanitizers, and reach no other code.
if(WINDUP_SANITIZE)
  set(chosen TEST_SPEC "~[long]~[.]")
endif()
catch_discover_tests(windup-tests ${chosen} PROPERTIES LABELS library)

# tests/run runs those that are labelled `library` or `program`, and .ci/run also runs the rest.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -P ${here}/source/layers.cmake)
add_test(NAME program COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:windup> -P ${here}/program/program.cmake)
set_tests_properties(layers PROPERTIES LABELS library)
set_tests_properties(program PROPERTIES LABELS program)

if(UNIX)
  add_test(NAME manual COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DINCLUDES=$<TARGET_PROPERTY:windup-tests,INCLUDE_DIRECTORIES>" -P ${here}/source/manual.cmake)
  set_tests_properties(manual PROPERTIES LABELS library)
  foreach(job tools sheets outputs explaining)
    add_test(NAME ${job} COMMAND python3 -B ${here}/program/${job}.py $<TARGET_FILE:windup>)
    set_tests_properties(${job} PROPERTIES LABELS program COST 20)
  endforeach()
  add_test(NAME scripts COMMAND python3 ${here}/source/scripts.py)
  add_test(NAME c_names COMMAND python3 ${here}/source/c_names.py)
  set_tests_properties(c_names PROPERTIES LABELS library)
  foreach(way tarball git vcpkg conan)
    add_test(NAME packages.${way} COMMAND ${here}/packaging/packages ${way})
    # Two at once would both install the tools.
    set_tests_properties(packages.${way} PROPERTIES SKIP_RETURN_CODE 77 COST 30 RESOURCE_LOCK packages)
  endforeach()
  foreach(case schema own_program installed subdirectory tutorial plugin siblings library own_fmt
      qt_and_x11 windows_macros windows_debug missing_units strict compiled_once single_header
      content_alone wrong_types kept_view headers_alone newest_packages)
    add_test(NAME adoption.${case} COMMAND ${here}/packaging/adoption ${case} ${PROJECT_BINARY_DIR})
    set_tests_properties(adoption.${case} PROPERTIES SKIP_RETURN_CODE 77 COST 30
      ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  endforeach()
endif()

add_subdirectory(bindings)

# Stands in for a test whose program could not be built, so that its absence is seen.
function(skip name need)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "It needs ${need}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "It needs")
endfunction()

function(expect_output name pattern program)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DPATTERN=${pattern}"
    "-DRUN=$<TARGET_FILE:${program}>;${ARGN}" -P ${here}/support/expect_output.cmake)
endfunction()

expect_output(example.first_fight
  "^0 s: cast_started\n1.2 s: pushed\n1.2 s: damaged\n2.15 s: cast_finished\n$" first_fight)
expect_output(example.plain_values "^hit at 0.32 s\nhit at 0.82 s\nhit at 3.32 s\n$" plain_values)
expect_output(example.cooldowns_alone "^blink\nblink\nready in 1 s\nblink\n$" cooldowns_alone)
expect_output(example.rollback_duel "^[1-9][0-9]+ rollbacks, and the worlds agree\nhealth [1-9]?[0-9]?0\n" rollback_duel)
if(TARGET own_space)
  expect_output(example.own_space "^a banner stands at x = 0\nthe goblin falls at x = 7.5\na banner stands at x = 2.6\n$" own_space)
else()
  skip(example.own_space EnTT)
endif()
expect_output(example.own_effect "^80 and 160\na burst leaves 130\n$" own_effect)
expect_output(example.own_tool "team 1 .*, by siphon_share.*\n  0.5 +25.00 .*\n  1 +50.00 "
  own_tool sim ${PROJECT_SOURCE_DIR}/examples/own_rules/siphon.jsonc --sweep siphon_share=0.5:1:0.5 --runs 2)

expect_output(example.tile_preview
  "^blast: 221 cells in 11 quads\n.*halo: 76 cells in 12 quads\n.*beam: 80 cells in 1 quads\n" tile_preview)
if(TARGET crates)
  expect_output(example.crates
    "^9[0-9][0-9] presses, 0 lost, 0 cues withdrawn\n[1-9][0-9]+ pushes of a crate\na hero was drawn at most ([0-9]|10) cm " crates)
else()
  skip(example.crates Box2D)
endif()

if(TARGET windup-server)
  set(demo ${here}/demo/run ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_test(NAME example.online COMMAND ${demo} online)
  foreach(case server secrets unsaved missing)
    add_test(NAME demo.${case} COMMAND ${demo} ${case})
  endforeach()
  find_program(WINDUP_XVFB Xvfb)
  find_program(WINDUP_XDOTOOL xdotool)
  if(TARGET windup-client AND WINDUP_XVFB AND WINDUP_XDOTOOL)
    add_test(NAME demo.window COMMAND ${demo} window)
    add_test(NAME demo.characters COMMAND ${demo} characters)
  else()
    skip(demo.window "SDL 2, Dear ImGui, Xvfb and xdotool")
  endif()
else()
  skip(demo.server ENet)
endif()

# The benchmark prints nothing if its peers fight a different fight.
if(WINDUP_BENCH)
  foreach(workload battle geared idle raid crowd)
    expect_output(bench.${workload}.allocates_nothing "\"allocations_per_tick\":0.0[,}]"
      windup-bench --workload ${workload} --actors 2000 --ticks 600 --json)
  endforeach()
  expect_output(bench.snapshots.allocate_nothing "\"snapshot_allocations_per_tick\":0.0[,}]"
    windup-bench --workload raid --actors 400 --clients 20 --ticks 400 --json)
  expect_output(bench.snapshots.of_summons_seldom_allocate
    "\"snapshot_allocations_per_tick\":0.0[01,}]"
    windup-bench --workload summoners --actors 100 --clients 5 --ticks 3000 --json)
  expect_output(bench.summoners "\"kills\":[1-9]"
    windup-bench --workload summoners --actors 200 --ticks 200 --json)
  expect_output(bench.netsim "\"mispredicted_casts\":0,\"repeated_cues\":0,"
    windup-netsim --rtt-ms 300 --jitter-ms 30 --loss 0.1 --json)
endif()
