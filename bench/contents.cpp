#include "contents.hpp"

#include <windup/io/json.hpp>

#include <stdexcept>

namespace bench {
namespace {

windup::content or_throw(const windup::result<windup::content>& loaded) {
    if (!loaded) {
        throw std::runtime_error{loaded.error()};
    }
    return *loaded;
}

windup::content load_shared() {
    windup::content_def def =
        or_throw(windup::load_content_files({meadows_folder, raid_file})).def();
    for (const windup::skill_id id : slow_skills) {
        def.skills.push_back({.id = id,
                              .key = "slow_" + std::to_string(id.value),
                              .level = 1,
                              .cooldown = std::chrono::hours{1},
                              .target = windup::target_mode::self});
    }
    def.statuses.push_back({.id = windup::status_id{100}, .key = "inert"});
    def.skills.push_back({.id = inert_passive, .key = "badge", .level = 1, .passive = "inert"});
    return or_throw(windup::compile(std::move(def)));
}

} // namespace

const windup::content& shared_content() {
    static const windup::content loaded = load_shared();
    return loaded;
}

const windup::content& summoners_content() {
    static const windup::content loaded = or_throw(windup::load_content_files(
        {meadows_folder, raid_file, WINDUP_SOURCE_DIR "/bench/summoners.json"}));
    return loaded;
}

const windup::content& geared_content() {
    static const windup::content loaded = or_throw(
        windup::load_content_files({meadows_folder, WINDUP_SOURCE_DIR "/bench/gear.json"}));
    return loaded;
}

windup::content content_from(std::string_view json) {
    return or_throw(windup::parse_content(json));
}

} // namespace bench
