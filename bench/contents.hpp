#pragma once

#include "../examples/meadows/meadows.hpp"

namespace bench {

inline constexpr const char* meadows_folder = WINDUP_SOURCE_DIR "/examples/meadows";
inline constexpr const char* raid_file = WINDUP_SOURCE_DIR "/bench/raid.json";

inline constexpr std::array fighting_skills{meadows::thrust, meadows::kick, meadows::second_wind,
                                            meadows::whirlwind};
/// These four have hour-long cooldowns.
inline constexpr std::array slow_skills{windup::skill_id{100}, windup::skill_id{101},
                                        windup::skill_id{102}, windup::skill_id{103}};
/// From raid.json. Each passive gives a status.
inline constexpr std::array raid_passives{windup::skill_id{11}, windup::skill_id{12},
                                          windup::skill_id{13}};
inline constexpr windup::skill_id raid_bolt{14};

/// Its status does nothing.
inline constexpr windup::skill_id inert_passive{15};

/// From gear.json.
inline constexpr windup::item_id whetstone{21};

/// From summoners.json. One passive is an aura, and the other has live modifiers.
inline constexpr windup::skill_id banner{31};
inline constexpr windup::skill_id last_stand{32};
inline constexpr windup::skill_id call_wolf{33};

/// The Meadows, with raid.json, the slow skills and the inert passive. It is loaded
/// once.
const windup::content& shared_content();

/// The Meadows, with raid.json and summoners.json. It is loaded once.
const windup::content& summoners_content();

/// The Meadows, with gear.json. It is loaded once.
const windup::content& geared_content();

/// Throws if the text has a fault.
windup::content content_from(std::string_view json);

} // namespace bench
