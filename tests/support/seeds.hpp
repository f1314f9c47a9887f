#pragma once

#include "helpers.hpp"

#include <cstdlib>

namespace test {

inline int setting(const char* name, int otherwise) {
    const char* asked = std::getenv(name);
    return asked == nullptr ? otherwise : std::stoi(asked);
}

/// Calls `examine(seed)` for `WINDUP_SEEDS` seeds from `WINDUP_FIRST_SEED`. By default it takes the
/// first `count`, and those that have found a fault before.
void for_each_seed(int count, std::initializer_list<int> proven, auto examine) {
    std::vector<int> seeds;
    if (setting("WINDUP_SEEDS", 0) == 0) {
        seeds = proven;
    }
    for (int i = 0; i < setting("WINDUP_SEEDS", count); ++i) {
        seeds.push_back(setting("WINDUP_FIRST_SEED", 0) + i);
    }
    for (const int seed : seeds) {
        CAPTURE(seed);
        examine(seed);
    }
}

/// Shows the first event that differs.
inline void require_same(const events& ours, const events& theirs) {
    const auto [our, their] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    if (our != ours.end() && their != theirs.end()) {
        REQUIRE(*our == *their);
    }
    REQUIRE(ours.size() == theirs.size());
}

} // namespace test
