#pragma once

// Writes a run as the `Run` of page/record.d.ts.

#include "drawn_record.hpp"

#include <windup/detail/io/scenario_log.hpp>

namespace windup::detail::program {

class run_json {
public:
    using json = nlohmann::json;

    /// The whole run. Without the replay, it has nobody's place.
    static json of(const drawn_record& run, bool with_replay) {
        json made = run_json{run, long_ago, run.shown_until(), with_replay}.write();
        made["plots"] = plots_of(run);
        return made;
    }

    /// Only what it takes to draw the ground between these instants.
    static json between(const drawn_record& run, instant from, instant to) {
        return run_json{run, from, to, true}.write();
    }

    static json plots_of(const drawn_record& run) {
        const run_json self{run, long_ago, run.shown_until(), false};
        json lines = json::array();
        for (std::size_t i = 0; i < run.fighters.size(); ++i) {
            const fighter& known = run.fighters[i];
            const drawn_actor& drawn = run.actors[i];
            const auto add = [&](const std::string& title, const series& points) {
                if (!known.is_summon && (points.size() > 1 || title == "Health")) {
                    lines.push_back({{"title", title},
                                     {"actor", known.name},
                                     {"steps", self.steps(points)},
                                     {"to", ms(known.left.value_or(run.end))}});
                }
            };
            add("Health", drawn.health);
            add("Damage dealt, with summons'", self.running_total(known, known.hits));
            add("Healing done, with summons'", self.running_total(known, known.heals));
            add("Shield", drawn.shield);
            for (std::size_t kind = 0; kind < drawn.resources.size(); ++kind) {
                add("Resource: " + self.content_.def().resources[kind].key, drawn.resources[kind]);
            }
        }
        return {{"end", ms(self.to_)}, {"lines", std::move(lines)}};
    }

private:
    /// Keeps each value once.
    struct pool {
        json items = json::array();
        std::map<json, std::size_t> places;

        /// `make` gives the item, and is called only for a new key.
        template <class Make>
        std::size_t place_of(const json& key, Make make) {
            const auto [known, is_new] = places.try_emplace(key, items.size());
            if (is_new) {
                items.push_back(make());
            }
            return known->second;
        }

        std::size_t place_of(const json& item) {
            return place_of(item, [&] { return item; });
        }
    };

    run_json(const drawn_record& run, instant from, instant to, bool with_replay)
        : run_{run}, content_{run.played.content}, from_{from}, to_{to}, with_replay_{with_replay} {
    }

    json write() {
        json made{{"end", ms(to_)},
                  {"length", ms(run_.end)},
                  {"hasReplay", with_replay_},
                  {"ground", ground_of(run_.played.terrain.def())}};
        made["actors"] = made["marks"] = made["moments"] = json::array();
        for (std::size_t i = 0; i < run_.actors.size(); ++i) {
            made["actors"].push_back(actor(run_.fighters[i], run_.actors[i]));
        }
        for (const ground_mark& each : run_.marks.all) {
            if (with_replay_ && each.way.points.back().at >= from_) {
                made["marks"].push_back(mark(each));
            }
        }
        for (const moment& each :
             recent(run_.moments, [](const moment& one) { return one.happened.at; })) {
            made["moments"].push_back(listed(each));
        }
        made["words"] = std::move(words_.items);
        made["causes"] = std::move(causes_.items);
        made["shapes"] = std::move(shapes_.items);
        made["breakdowns"] = std::move(breakdowns_.items);
        return made;
    }

    static json ms(instant at) { return json_ms(at - instant{}); }

    /// From the last that began before `from_`.
    template <class Item, class Time>
    [[nodiscard]] std::span<const Item> recent(const std::vector<Item>& all, Time time_of) const {
        const auto first = std::partition_point(
            all.begin(), all.end(), [&](const Item& each) { return time_of(each) < from_; });
        return {first == all.begin() ? first : first - 1, all.end()};
    }

    /// -1 for nobody.
    [[nodiscard]] std::int64_t place_of(actor_id id) const {
        const std::optional<std::size_t> place = run_.place_of(id);
        return place ? static_cast<std::int64_t>(*place) : -1;
    }

    template <class Def>
    std::size_t cause(const Def& def) {
        return causes_.place_of({{"key", def.key},
                                 {"name", name_of(def)},
                                 {"isStatus", std::is_same_v<Def, status_def>}});
    }

    /// As in the log, a status's deeds are its own and not those of the skill that applied it. -1
    /// for none.
    json cause_of(const event& happened) {
        const skill* used = content_.find(happened.skill);
        const status_def* status = content_.find(happened.status);
        // An immunity names the status that was kept off.
        if (status != nullptr && (happened.kind != event_kind::immune || used == nullptr)) {
            return cause(*status);
        }
        return used != nullptr ? json(cause(*used->def)) : json(-1);
    }

    [[nodiscard]] json way_of(const track& way) const {
        json made = json::array();
        for (const track::point& each :
             recent(way.points, [](const track::point& one) { return one.at; })) {
            made.insert(made.end(), {ms(each.at), each.spot.x, each.spot.z});
        }
        return made;
    }

    static json all_steps(std::span<const series::value_type> line, std::int64_t scale = 1) {
        json made = json::array();
        for (const auto& [at, value] : line) {
            made.insert(made.end(), {ms(at), json_number(value, scale)});
        }
        return made;
    }

    [[nodiscard]] json steps(const series& line, std::int64_t scale = 1) const {
        return all_steps(recent(line, [](const auto& one) { return one.first; }), scale);
    }

    [[nodiscard]] json spans(const std::vector<stretch>& all, instant end) const {
        json made = json::array();
        for (const stretch& each : recent(all, [](const stretch& one) { return one.from; })) {
            made.insert(made.end(),
                        {ms(each.from), ms(each.to.value_or(end)), each.interrupted ? 1 : 0});
        }
        return made;
    }

    /// Steps that are too close to see are joined, so that a long fight stays small.
    [[nodiscard]] series running_total(const fighter& giver,
                                       const std::vector<amount_given>& all) const {
        const duration least_step = duration::from_us(to_.us() / 2'000);
        series total{{giver.spawned, 0}};
        for (const amount_given& each : all) {
            if (total.size() == 1 || each.at - total.back().first > least_step) {
                total.emplace_back(each.at, total.back().second);
            }
            total.back().second += each.amount;
        }
        return total;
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

    json actor(const fighter& known, const drawn_actor& drawn) {
        const instant end = known.left.value_or(run_.end);
        json made{{"name", known.name},
                  {"teams", all_steps(drawn.team)},
                  {"isSummon", known.is_summon},
                  {"summoner", place_of(drawn.summoner)},
                  {"isOwned", steps(drawn.is_owned)},
                  {"radius", drawn.radius.mm()},
                  {"from", ms(known.spawned)},
                  {"to", ms(end)},
                  {"way", with_replay_ ? way_of(drawn.way) : json::array()},
                  {"health", steps(drawn.health)},
                  {"maxHealth", steps(drawn.max_health)},
                  {"castEnds", steps(with_replay_ ? drawn.cast_ends : series{}, 1'000)}};
        made["skills"] = made["statuses"] = json::array();
        std::map<std::string, json> skills;
        const auto add_spans = [&](const stretches& all, const char* part) {
            for (const auto& [key, each] : all) {
                const json bare{{"cause", cause(*content_.find_skill(key)->def)},
                                {"casts", json::array()},
                                {"cooldowns", json::array()}};
                skills.try_emplace(key, bare).first->second[part] = spans(each, end);
            }
        };
        add_spans(known.casts, "casts");
        add_spans(drawn.cooldowns, "cooldowns");
        for (auto& each : skills) {
            made["skills"].push_back(std::move(each.second));
        }
        for (const auto& [key, spells] : known.statuses) {
            const auto stacks = drawn.stacks.find(key);
            made["statuses"].push_back(
                {{"cause", cause(*content_.find_status(key))},
                 {"spans", spans(spells, end)},
                 {"stacks", stacks == drawn.stacks.end() ? json::array() : steps(stacks->second)}});
        }
        return made;
    }

    json mark(const ground_mark& each) {
        json shapes = json::array();
        for (const ground_mark::shape& one : each.shapes) {
            const json key =
                json::array({one.kind, one.size.radius.mm(), one.size.inner.mm(),
                             one.size.length.mm(), one.size.width.mm(), one.size.angle.millionths(),
                             one.heading.x().millionths(), one.heading.z().millionths()});
            const std::size_t place = shapes_.place_of(
                key, [&] { return loops_of(outline_of(one.kind, one.size, {}, one.heading)); });
            shapes.insert(shapes.end(), {ms(one.from), place});
        }
        json strikes = json::array();
        for (const instant at : each.strikes) {
            strikes.push_back(ms(at));
        }
        return {words_.place_of(each.kind), place_of(each.source), way_of(each.way),
                std::move(shapes), std::move(strikes)};
    }

    json listed(const moment& each) {
        const event& happened = each.happened;
        const bool is_own_doing = happened.kind == event_kind::missed ||
                                  happened.kind == event_kind::refused ||
                                  happened.kind == event_kind::cast_interrupted;
        const actor_id source = is_own_doing ? happened.actor
                                : happened.kind == event_kind::absorbed && each.parts
                                    ? each.parts->shielded_by
                                    : happened.other;
        const std::string line = log_line(content_, happened, [&](actor_id id) {
            return run_.fighters[run_.place_of(id).value()].name;
        });
        const std::string_view before_text = " s  ";
        const bool has_parts = each.parts && happened.kind != event_kind::absorbed;
        return {ms(happened.at),
                words_.place_of(happened.critical && happened.kind == event_kind::damaged
                                    ? "critical"
                                    : to_string(happened.kind)),
                place_of(happened.actor),
                place_of(source),
                cause_of(happened),
                happened.amount,
                words_.place_of(line.substr(line.find(before_text) + before_text.size())),
                has_parts ? json(breakdowns_.place_of(parts_of(*each.parts))) : json(-1)};
    }

    const drawn_record& run_;
    const windup::content& content_;
    instant from_;
    instant to_;
    bool with_replay_;
    pool words_;
    pool causes_;
    pool shapes_;
    pool breakdowns_;
};

} // namespace windup::detail::program
