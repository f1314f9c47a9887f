# Runs the `windup` program, given as PROGRAM, and checks its exit codes and output.
cmake_minimum_required(VERSION 3.21)
set(meadows ${CMAKE_CURRENT_LIST_DIR}/../examples/meadows)

function(expect wanted_code pattern)
  execute_process(COMMAND ${PROGRAM} ${ARGN}
    RESULT_VARIABLE code OUTPUT_VARIABLE out ERROR_VARIABLE error)
  if(NOT code STREQUAL wanted_code OR NOT "out: ${out} error: ${error}" MATCHES "${pattern}")
    message(SEND_ERROR "windup ${ARGN} exited ${code}, and printed:\n${out}${error}")
  endif()
endfunction()

file(WRITE bad.json [[{"format": 1, "skills": [{"id": 1, "key": "jab"}]}]])
file(WRITE unmet.json [[{"content": {"format": 1}, "until_ms": 1,
  "expect": [{"match": {"event": "died"}, "count": 1}]}]])

expect(0 "ok, 5 skills" check ${meadows}/content.json)
expect(2 "ok, 5 skills.*error: bad.json:1: .*level.*is missing" check bad.json ${meadows}/content.json)
expect(0 "2.200 s  Skeleton A is pushed by Hero" run ${meadows}/fight.json)
expect(0 "out: {\"actor\":\"Hero\"" run ${meadows}/fight.json --jsonl --tick-hz 144)
expect(1 "error: unmet.json:2: expected" run unmet.json)
expect(2 "error: absent.json: cannot be opened" run absent.json)
expect(2 "error: .*--tick-hz" run unmet.json --tick-hz 0)

set(kick ${CMAKE_CURRENT_LIST_DIR}/golden/kick-1.rec)
file(READ ${meadows}/content.json retuned)
string(REPLACE [["distance": 3]] [["distance": 2]] retuned "${retuned}")
file(WRITE retuned.json "${retuned}")
expect(0 "1.425 s #2 pushed.*all 60 steps match" replay ${kick} --events)
expect(1 "step 29, ending at 1.45 s: position of actor #2" replay ${kick} --content retuned.json)
expect(2 "error: bad.json: is not the save of a recording" replay bad.json)
expect(2 "error: absent.rec: cannot be opened" replay absent.rec)
