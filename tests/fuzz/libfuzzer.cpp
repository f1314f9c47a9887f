// libFuzzer's way in. WINDUP_FUZZ names the target, and WINDUP_CORPUS a folder to put its seeds in.

#include "targets.hpp"

#include <cstdlib>
#include <fstream>

namespace fuzz {
namespace {

target chosen;

} // namespace
} // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const char* name = std::getenv("WINDUP_FUZZ");
    const char* corpus = std::getenv("WINDUP_CORPUS");
    for (const fuzz::target& each : fuzz::targets()) {
        fuzz::chosen = name != nullptr && each.name == name ? each : fuzz::chosen;
    }
    fuzz::promise(fuzz::chosen.run != nullptr, "WINDUP_FUZZ names no target");
    for (std::size_t i = 0; corpus != nullptr && i < fuzz::chosen.seeds.size(); ++i) {
        const windup::bytes& seed = fuzz::chosen.seeds[i];
        std::ofstream{std::string{corpus} + "/seed-" + std::to_string(i), std::ios::binary}
            << std::string{seed.begin(), seed.end()};
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::chosen.run({data, size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
