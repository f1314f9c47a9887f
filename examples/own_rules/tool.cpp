// The `windup` program, with the game's own effects.

#include "rules.hpp"

#include <windup/program/program.hpp>

int main(int argc, char** argv) {
    return windup::run_program<game_rules>(argc, argv);
}
