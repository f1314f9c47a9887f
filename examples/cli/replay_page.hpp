#pragma once

// The replay's part of a report: its controls, its data and its script.

#include "replay_record.hpp"
#include "replay_script.hpp"
#include "timeline.hpp"

#include <windup/detail/io/scenario.hpp>

namespace windup::detail::program {

inline constexpr std::string_view replay_controls = R"(<style>
#replay { display: flex; flex-wrap: wrap; gap: 16px } #replay canvas { border: 1px solid #ccc; touch-action: none }
#controls { display: flex; gap: 8px; align-items: center } #time { flex: 1 } #clock { min-width: 64px }
#blows button { display: block; width: 100%; border: 0; background: none; font: inherit; text-align: left; cursor: pointer }
#blows button:hover { background: #eee } #blows { height: 250px; overflow-y: auto } #side { width: 440px }
#breakdown { width: 100% } #breakdown caption { text-align: left; font-weight: bold; padding-top: 12px }
</style>
<div id="replay"><div><canvas id="field" width="760" height="540"></canvas>
<div id="controls"><button id="play">Play</button>
<select id="speed" aria-label="Speed"><option>0.25</option><option selected>1</option><option>4</option><option>16</option></select>
<input id="time" type="range" value="0" step="any" aria-label="Time"><output id="clock"></output></div></div>
<div id="side"><p>Drag to pan, and scroll to zoom. Click a number or a line for its breakdown.</p>
<div id="blows"></div><table id="breakdown"></table></div></div>
)";

/// Writes what the script's `Fight` type describes. Times are in milliseconds, and places in
/// millimetres.
class replay_data {
public:
    using json = nlohmann::json;

    static json of(const replay_record& run, const scenario& played, instant end) {
        replay_data self{run, played.content};
        json made{{"end", json_ms(end - instant{})}, {"ground", ground_of(played.terrain.def())}};
        made["actors"] = made["marks"] = made["blows"] = json::array();
        for (std::size_t i = 0; i < run.actors.size(); ++i) {
            made["actors"].push_back(self.actor(run.fight.fighters[i], run.actors[i]));
        }
        for (const replay_record::mark& each : run.marks) {
            made["marks"].push_back({static_cast<int>(each.kind), self.place_of(each.source),
                                     way_of(each.way), self.shapes_.place_of(loops_of(each.edge)),
                                     each.radius.mm()});
        }
        for (const replay_record::blow_record& each : run.blows) {
            const event& blow = each.happened;
            made["blows"].push_back({json_ms(blow.at - instant{}), self.place_of(blow.other),
                                     self.place_of(blow.actor), self.word(each.cause), blow.amount,
                                     blow.kind == event_kind::healed ? 2
                                     : blow.critical                 ? 1
                                                                     : 0,
                                     self.breakdowns_.place_of(parts_of(each.parts))});
        }
        made["words"] = std::move(self.words_.items);
        made["shapes"] = std::move(self.shapes_.items);
        made["breakdowns"] = std::move(self.breakdowns_.items);
        return made;
    }

private:
    /// Keeps each value once.
    struct pool {
        json items = json::array();
        std::map<json, std::size_t> places;

        std::size_t place_of(const json& item) {
            const auto [known, is_new] = places.try_emplace(item, items.size());
            if (is_new) {
                items.push_back(item);
            }
            return known->second;
        }
    };

    replay_data(const replay_record& run, const windup::content& content)
        : run_{run}, content_{content} {}

    /// -1 for nobody.
    [[nodiscard]] std::int64_t place_of(actor_id id) const {
        const std::optional<std::size_t> place = run_.fight.place_of(id);
        return place ? static_cast<std::int64_t>(*place) : -1;
    }

    std::size_t word(const std::string& key) {
        return words_.place_of(shown_name(content_, key, false));
    }

    static json way_of(const track& way) {
        json made = json::array();
        for (const track::point& each : way.points) {
            made.insert(made.end(), {json_ms(each.at - instant{}), each.spot.x, each.spot.z});
        }
        return made;
    }

    static json steps_of(const series& line) {
        json made = json::array();
        for (const auto& [at, value] : line) {
            made.insert(made.end(), {json_ms(at - instant{}), value});
        }
        return made;
    }

    static json loops_of(const outline& edge) {
        json made = json::array();
        for (const std::vector<position>& loop : edge) {
            json& corners = made.emplace_back(json::array());
            for (const position corner : loop) {
                corners.insert(corners.end(), {corner.x.mm(), corner.z.mm()});
            }
        }
        return made;
    }

    static json ground_of(const terrain_def& ground) {
        outline loops;
        for (const auto& [from, to] : ground.walls) {
            loops.push_back({from, to});
        }
        for (const obstacle& each : ground.obstacles) {
            loops.push_back(outline_of(area_shape::circle, {.radius = each.radius}, each.at)[0]);
        }
        for (const blocked_ground& each : ground.blocked) {
            loops.push_back(each.outline);
        }
        return loops_of(loops);
    }

    static json parts_of(const damage_breakdown& parts) {
        return {json_fixed(parts.base),
                json_fixed(parts.with_bonuses),
                parts.stacks,
                json_fixed(parts.critical),
                json_fixed(parts.school),
                json_fixed(parts.dealt),
                json_fixed(parts.taken),
                parts.total,
                parts.prevented,
                parts.absorbed,
                parts.lost,
                parts.overkill,
                parts.gained,
                parts.overhealing};
    }

    json actor(const fighter& known, const replay_record::actor_way& drawn) {
        const instant end = known.left.value_or(run_.fight.end);
        std::multimap<instant, std::pair<instant, std::size_t>> in_order;
        for (const auto& [key, casts] : known.casts) {
            for (const stretch& each : casts) {
                in_order.insert({each.from, {each.to.value_or(end), word(key)}});
            }
        }
        json casts = json::array();
        for (const auto& [from, rest] : in_order) {
            casts.insert(casts.end(),
                         {json_ms(from - instant{}), json_ms(rest.first - instant{}), rest.second});
        }
        return {{"name", known.name},
                {"colour", series_colour(teams_.place_of(known.team.value))},
                {"radius", drawn.radius.mm()},
                {"from", json_ms(known.spawned - instant{})},
                {"to", json_ms(end - instant{})},
                {"way", way_of(drawn.way)},
                {"health", steps_of(drawn.health)},
                {"maxHealth", steps_of(drawn.max_health)},
                {"casts", std::move(casts)}};
    }

    const replay_record& run_;
    const windup::content& content_;
    pool words_;
    pool shapes_;
    pool breakdowns_;
    pool teams_;
};

inline std::string replay_html(const replay_record& run, const scenario& played, instant end) {
    std::string data;
    // With no `<` in it, no name can end the element.
    for (const char letter : replay_data::of(run, played, end).dump()) {
        letter == '<' ? void(data += "\\u003c") : void(data += letter);
    }
    return fmt::format(
        "{}<script id=\"fight\" type=\"application/json\">{}</script>\n<script>{}</script>\n",
        replay_controls, data, replay_script);
}

} // namespace windup::detail::program
