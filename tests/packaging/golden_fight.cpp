// Prints the golden fight's result, for a platform that has no test framework.

#include "../support/golden_result.hpp"

#include <windup/io/json.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const windup::result<windup::content> definitions =
        windup::load_content_files(test::golden_files(argc == 2 ? argv[1] : ""));
    if (!definitions) {
        std::cerr << "usage: golden_fight GOLDEN_FOLDER\n" << definitions.error();
        return 2;
    }
    std::cout << test::golden_result(*definitions);
    return 0;
}
