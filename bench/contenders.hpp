#pragma once

#include "workload.hpp"

#include <memory>

namespace bench {

std::unique_ptr<contender> make_hand(const workload& load);
std::unique_ptr<contender> make_c_raid(const workload& load);
std::unique_ptr<contender> make_maps(const workload& load);
std::unique_ptr<contender> make_entt_rebuilt(const workload& load);
std::unique_ptr<contender> make_entt_in_place(const workload& load);
std::unique_ptr<contender> make_floor(const workload& load);

} // namespace bench
