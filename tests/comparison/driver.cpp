// Prints the log of one random fight. tests/compare-logs builds it against each commit's headers.

#include "fight.hpp"
#include "own_world.hpp"

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv + 1, argv + argc};
    if (words.empty()) {
        fmt::print(stderr, "usage: driver SEED [--no-late]\n");
        return 2;
    }
    const auto has = [&](const char* flag) {
        return std::find(words.begin(), words.end(), flag) != words.end();
    };
    const test::comparison::fight_options asked{.seed = std::stoi(words[0]),
                                                .late = !has("--no-late")};
#if defined(COMPARE_OWN_WORLD)
    test::comparison::fight<test::comparison::own_space, test::comparison::own_rules>{asked}.play();
#else
    test::comparison::fight<windup::grid_space, windup::default_rules>{asked}.play();
#endif
    return 0;
}
