// The `windup` program: the default rules, with the Marsh's NPC behaviours.

#include "../marsh/marsh.hpp"

#include <windup/program/program.hpp>

int main(int argc, char** argv) {
    return windup::run_program(argc, argv, windup::default_rules{}, marsh::hooks<windup::world>());
}
