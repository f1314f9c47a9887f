#pragma once

#include <windup/core/result.hpp>

#include <vector>

namespace windup {

/// What a load or a reload has set aside or ended.
struct load_report {
    /// Each comes once, however many had it.
    std::vector<problem> dropped{};
};

} // namespace windup
