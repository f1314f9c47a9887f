# Runs the `windup` program, given as PROGRAM, and checks its exit codes and output.
cmake_minimum_required(VERSION 3.21)
set(meadows ${CMAKE_CURRENT_LIST_DIR}/../../examples/meadows)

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

expect(0 "meadows: ok, 5 skills.*fight.json: ok, 5 skills" check ${meadows} ${meadows}/fight.json)
expect(0 "together: ok, 9 skills" check --together ${meadows} ${meadows}/../../bench/raid.json)
expect(2 "is content, not a scenario" run ${meadows}/content.json)

# Each 2 s the mage casts for 1 s and then waits for mana. The third bolt kills, at 5 s.
set(bolts [[{"format": 1, "resources": [{"key": "mana", "max": 10, "regen_per_s": 5}],
  "statuses": [{"id": 1, "key": "chill", "name": "<i>", "duration_ms": 500}],
  "skills": [{"id": 1, "key": "bolt", "level": 1, "cast_ms": 1000, "reach": 9, "cost": {"mana": 10},
    "hits": [{"at_ms": 1000, "effects": [{"do": "apply", "status": "chill"}, {"do": "damage", "amount": 40}]}]}]}]])
string(REPLACE "40" "50" stronger "${bolts}")
file(WRITE bolts.json "${bolts}")
file(WRITE stronger.json "${stronger}")
file(WRITE trial.json [[{"content": "bolts.json", "until_ms": 9000, "actors": [
  {"name": "<script>", "priority": [{"skill": "bolt"}]}, {"name": "dummy", "team": 2}]}]])
expect(0 "a second +20.00 ± 0.00.*kill, in seconds +5.00 ± .*casting +60.0%.*starved of a resource +40.0%.*bolt +100.0% in 3.0 casts.*uptime: chill +20.0%"
  sim trial.json --runs 3 --report trial.html)
expect(0 "20.00 ± 0.00 +33.33 ± 0.00 +[+]13.33 ± 0.00.* -2.00 ± " sim trial.json --runs 2 --compare stronger.json)
expect(0 [["damage_per_s":{"error":null,"mean":20.0}]] sim trial.json --runs 1 --json)
expect(2 "there is no skill \"bolt\".*cannot be compared" sim trial.json --compare ${meadows})
string(REPLACE [["reach": 9]] [["target": "chosen"]] reachless "${bolts}")
file(WRITE reachless.json "${reachless}")
expect(0 "ok, .*warning: skill \"bolt\": it has no reach" check reachless.json)

file(WRITE growing.json [[{"format": 1, "statuses": [
  {"id": 1, "key": "buzz", "every_ms": 0.001, "effects": [{"do": "damage", "amount": 1}]},
  {"id": 2, "key": "spite", "triggers": [{"on": "damaged", "chains": true, "effects": [
    {"do": "strike", "area": {"shape": "circle", "radius": 9}, "effects": [{"do": "damage", "amount": 1}]}]}]}],
  "skills": [{"id": 1, "key": "mire", "level": 1, "target": "self", "hits": [{"effects": [
    {"do": "zone", "area": {"shape": "circle", "radius": 5}, "effects": [
      {"do": "zone", "area": {"shape": "circle", "radius": 5}, "effects": [{"do": "damage", "amount": 1}]}]}]}]}]}]])
foreach(name mire buzz spite)
  expect(0 "ok, .*warning: s[a-z]+ \"${name}\"[^\n]*limit on work" check growing.json)
endforeach()
expect(0 "^out: [^\n]*ok, 5 skills[^\n]*\n error: $" check ${meadows}/content.json)

# A name cannot clear the screen or forge a line.
file(WRITE sly.json [[{"until_ms": 2000, "content": {"format": 1,
  "statuses": [{"id": 1, "key": "s", "name": "s\u001b[2J"}],
  "skills": [{"id": 1, "key": "k", "name": "k\u001b[2J", "level": 1, "cooldown_ms": 500, "reach": 1,
    "hits": [{"effects": [{"do": "damage", "amount": 1}, {"do": "apply", "status": "s"}]}]}]},
  "actors": [{"name": "a\u001b[2J\nb", "priority": [{"skill": "k"}]}, {"name": "c\u009b", "team": 2}],
  "expect": [{"match": {"actor": "\u001b"}, "count": 1}]}]])
string(ASCII 27 escape)
foreach(arguments "run;sly.json" "run;sly.json;--jsonl" "sim;sly.json;--runs;1")
  execute_process(COMMAND ${PROGRAM} ${arguments} OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(out MATCHES "${escape}|\nb" OR NOT out MATCHES "u001b")
    message(SEND_ERROR "windup ${arguments} printed a control character, or no name: ${out}")
  endif()
endforeach()

# Their bolts cross in the air, so both die and neither wins. With no reach, nobody casts.
string(REPLACE [[{"do": "damage", "amount": 40}]] [[{"do": "launch", "speed": 1, "range": 9, "effects": [{"do": "damage", "amount": 999}]}]] deadly "${bolts}")
file(WRITE deadly.json "${deadly}")
file(WRITE duel.json [[{"content": "deadly.json", "until_ms": 9000, "actors": [
  {"name": "a", "speed": 0, "priority": [{"skill": "bolt"}]},
  {"name": "b", "speed": 0, "team": 2, "at": [3, 0], "priority": [{"skill": "bolt"}]}],
  "expect": [{"match": {"event": "died"}, "count": 2}]}]])
expect(0 "held: 100.0% before, and 0.0% after.*won +0.0% +0.0%.*casts +0.0% in 0.0 casts.*won +0.0% "
  sim duel.json --runs 2 --compare reachless.json)
# The fight is over at the first death, at 1 s, whatever comes after it.
file(WRITE short.json [[{"content": "bolts.json", "until_ms": 9000, "actors": [
  {"name": "mage", "priority": [{"skill": "bolt"}]}, {"name": "imp", "team": 2, "health": 40}],
  "script": [{"at_ms": 1001, "actor": "imp", "revive": true}, {"at_ms": 8000, "actor": "imp", "revive": true}]}]])
expect(0 "a second +40.00.*won +100.0%.*starved of a resource +0.0%.*in 1.0 casts" sim short.json --runs 1)

# It leaves at 2 s, and has had the status for 0.5 s, and again in the same tick for 0.5 s.
file(WRITE brief.json [[{"content": "bolts.json", "until_ms": 9000, "actors": [{"name": "imp"}], "script": [
  {"at_ms": 1, "every_ms": 540, "times": 2, "actor": "imp", "effect": {"do": "apply", "status": "chill"}},
  {"at_ms": 2000, "actor": "imp", "despawn": true}]}]])
expect(0 "Nobody dealt any damage.*uptime: chill +50.0%" sim brief.json --runs 1)
expect(2 "must end in .html" run trial.json --report trial.json)
expect(2 "folder does not exist" sim trial.json --report absent/trial.html)
file(READ trial.html page)
if(page MATCHES "<i>|src=|href=" OR NOT page MATCHES [["spans":.1000,1500,0,3000,3500,0]])
  message(SEND_ERROR "The report lacks a status, or a name in it is not text: ${page}")
endif()

foreach(threads 1 3)
  execute_process(COMMAND ${PROGRAM} sim ${meadows}/../kits/pyromancer/rotation.json --runs 12 --json
    --threads ${threads} OUTPUT_VARIABLE on_${threads})
endforeach()
if(NOT on_1 STREQUAL on_3 OR NOT on_1 MATCHES [["damage_per_s":{"error":[0-9][.][0-9]*[1-9] ?]])
  message(SEND_ERROR "The threads changed the result, or the seeds did not: ${on_1} ${on_3}")
endif()

set(kick ${CMAKE_CURRENT_LIST_DIR}/../golden/kick-1.rec)
file(READ ${meadows}/content.json retuned)
string(REPLACE [["distance": 3]] [["distance": 2]] retuned "${retuned}")
file(WRITE retuned.json "${retuned}")
expect(0 "1.425 s #2 pushed.*all 60 steps match" replay ${kick} --events)
expect(1 "step 29, ending at 1.45 s: position of actor #2" replay ${kick} --content retuned.json)
expect(1 "differs at step 29.*played all 60 steps" replay ${kick} --content retuned.json --keep-going)
expect(2 "error: bad.json: is not the save of a recording" replay bad.json)
expect(2 "error: absent.rec: cannot be opened" replay absent.rec)
