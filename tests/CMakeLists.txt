windup_need(Catch2 catchorg/Catch2 v)

set(core_tests values_test.cpp space_test.cpp content_test.cpp formula_test.cpp world_test.cpp
  crowd_test.cpp designer_test.cpp property_test.cpp save_test.cpp scenario_test.cpp)
set(net_tests net_test.cpp net_recovery_test.cpp prediction_test.cpp replay_test.cpp view_test.cpp
  format_test.cpp golden_test.cpp interaction_test.cpp budget_test.cpp twin_test.cpp ability_test.cpp)
set(game_tests own_space_test.cpp own_effect_test.cpp game_api_test.cpp explaining_test.cpp
  net_game_test.cpp napping_test.cpp target_index_test.cpp reload_test.cpp relog_test.cpp secrecy_test.cpp
  bounds_test.cpp)
add_executable(windup-tests ${core_tests} ${net_tests} ${game_tests})
target_link_libraries(windup-tests PRIVATE windup::compiled windup::json windup::fmt Threads::Threads)
windup_optimise(windup-tests -O0)

# The headers cost more to compile than the tests do, so each group is one translation unit.
set_target_properties(windup-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${core_tests} PROPERTIES UNITY_GROUP core)
set_source_files_properties(${net_tests} PROPERTIES UNITY_GROUP net)
set_source_files_properties(${game_tests} PROPERTIES UNITY_GROUP game)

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

foreach(script layers program)
  add_test(NAME ${script} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:windup>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
endforeach()

if(UNIX)
  add_test(NAME manual COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DINCLUDES=$<TARGET_PROPERTY:windup-tests,INCLUDE_DIRECTORIES>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
  add_test(NAME schema COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/adoption schema ${PROJECT_BINARY_DIR})
  set_tests_properties(schema PROPERTIES SKIP_RETURN_CODE 77 COST 20)
  foreach(job tools sheets outputs)
    add_test(NAME ${job} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${job}.py $<TARGET_FILE:windup>)
  endforeach()
  add_test(NAME scripts COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/scripts.py)
  foreach(way tarball git vcpkg conan)
    add_test(NAME packages.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages ${way})
    # Two at once would both install the tools.
    set_tests_properties(packages.${way} PROPERTIES SKIP_RETURN_CODE 77 COST 30 RESOURCE_LOCK packages)
  endforeach()
  foreach(case browser own_program installed subdirectory tutorial plugin siblings library own_fmt
      qt_and_x11 windows_macros windows_debug missing_units strict compiled_once single_header
      wrong_types kept_view headers_alone newest_packages)
    add_test(NAME adoption.${case}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/adoption ${case} ${PROJECT_BINARY_DIR})
    set_tests_properties(adoption.${case} PROPERTIES SKIP_RETURN_CODE 77 COST 30
      ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  endforeach()
endif()

function(expect_output name pattern)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}"
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

expect_output(example.first_fight
  "^0 s: cast_started\n1.2 s: pushed\n1.2 s: damaged\n2.15 s: cast_finished\n$" first_fight)
expect_output(example.plain_values "^hit at 0.32 s\nhit at 0.82 s\nhit at 3.32 s\n$" plain_values)
expect_output(example.cooldowns_alone "^blink\nblink\nready in 1 s\nblink\n$" cooldowns_alone)
expect_output(example.rollback_duel "^[1-9][0-9]+ rollbacks, and the worlds agree\nhealth [1-9]?[0-9]?0\n" rollback_duel)
if(TARGET own_space)
  expect_output(example.own_space "^a banner stands at x = 0\nthe goblin falls at x = 7.5\na banner stands at x = 2.6\n$" own_space)
endif()
expect_output(example.own_effect "^80 and 160\na burst leaves 130\n$" own_effect)
expect_output(example.own_tool "team 1, by siphon_share.*\n  0.5 +25.00 .*\n  1 +50.00 "
  own_tool sim ${PROJECT_SOURCE_DIR}/examples/own_rules/siphon.jsonc --sweep siphon_share=0.5:1:0.5 --runs 2)

expect_output(example.tile_preview
  "^blast: 221 cells in 11 quads\n.*halo: 76 cells in 12 quads\n.*beam: 80 cells in 1 quads\n" tile_preview)
if(TARGET crates)
  expect_output(example.crates
    "^9[0-9][0-9] presses, 0 lost, 0 cues withdrawn\n[1-9][0-9]+ pushes of a crate\na hero was drawn at most ([0-9]|10) cm " crates)
endif()

if(TARGET windup-server)
  set(demo ${CMAKE_CURRENT_SOURCE_DIR}/demo ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_test(NAME example.online COMMAND ${demo} online)
  foreach(case server secrets unsaved missing)
    add_test(NAME demo.${case} COMMAND ${demo} ${case})
  endforeach()
  find_program(WINDUP_XVFB Xvfb)
  find_program(WINDUP_XDOTOOL xdotool)
  if(TARGET windup-client AND WINDUP_XVFB AND WINDUP_XDOTOOL)
    add_test(NAME demo.window COMMAND ${demo} window)
    add_test(NAME demo.characters COMMAND ${demo} characters)
  endif()
endif()

# The benchmark prints nothing if its peers fight a different fight.
if(WINDUP_BENCH)
  foreach(workload battle geared idle raid crowd)
    expect_output(bench.${workload}.allocates_nothing "\"allocations_per_tick\":0.0[,}]"
      windup-bench --workload ${workload} --actors 2000 --ticks 600 --json)
  endforeach()
  expect_output(bench.snapshots.allocate_nothing "\"snapshot_allocations_per_tick\":0.0[,}]"
    windup-bench --workload raid --actors 400 --clients 20 --ticks 400 --only windup --json)
  expect_output(bench.snapshots.of_summons_seldom_allocate
    "\"snapshot_allocations_per_tick\":0.0[01,}]"
    windup-bench --workload summoners --actors 100 --clients 5 --ticks 3000 --json)
  expect_output(bench.summoners "\"kills\":[1-9]"
    windup-bench --workload summoners --actors 200 --ticks 200 --json)
  expect_output(bench.netsim "\"mispredicted_casts\":0,\"repeated_cues\":0,"
    windup-netsim --rtt-ms 300 --jitter-ms 30 --loss 0.1 --json)
endif()
