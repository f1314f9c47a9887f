# Fails unless the command RUN exits 0, and what it prints matches PATTERN.
cmake_minimum_required(VERSION 3.21)
execute_process(COMMAND ${RUN} RESULT_VARIABLE code OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
if(NOT code EQUAL 0)
  message(FATAL_ERROR "It ended with ${code}, and printed:\n${printed}")
elseif(NOT printed MATCHES "${PATTERN}")
  message(FATAL_ERROR "Expected:\n${PATTERN}\nIt printed:\n${printed}")
endif()
