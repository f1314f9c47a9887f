#pragma once

#include "golden_cases.hpp"

namespace test::golden_cases {

/// The slots of the actors in format-1/stage.sav. Each is caught in one state, far from the rest.
/// Their targets come after them.
enum class role : std::uint8_t {
    plain_caster,
    plain_holder,
    late_presser,
    charger,
    pushed_back,
    focused,
    flurrier,
    piercer,
    seeker,
    zoner,
    outsider,
    dasher,
    pushed,
    walker,
    comboist,
    warded,
    locked_out,
    veteran,
    lagger,
    errand_npc,
    angry_npc,
};

/// That save, just loaded. Its clock reads 3 s.
struct stage : loaded_world {
    explicit stage(const path& folder, const char* content_file = "rich.json")
        : loaded_world{bytes_in(folder / "stage.sav"),
                       or_throw(load_content(folder / content_file))} {}

    [[nodiscard]] actor_id id(role part) const {
        actor_id found;
        fight.for_each_actor([&](const world::actor_view& each) {
            found = each.id().slot() == static_cast<std::uint32_t>(part) ? each.id() : found;
        });
        return found;
    }
    [[nodiscard]] world::actor_view view(role part) const { return fight.find(id(part)).value(); }
    [[nodiscard]] saved_actor saved(role part) const { return save_actor(fight, id(part)).value(); }
    [[nodiscard]] skill_id skill(std::string_view key) const {
        return fight.content().find_skill(key)->id;
    }

    /// The projectiles and zones that it is the source of.
    [[nodiscard]] std::vector<thing_info> lasting_effects(role part) const {
        std::vector<thing_info> found;
        fight.for_each_thing([&](const thing_info& each) {
            if (each.source == id(part)) {
                found.push_back(each);
            }
        });
        return found;
    }

    /// The events of this kind that happen to it or come from it, as a copy plays on.
    [[nodiscard]] std::vector<event> coming(role part, event_kind kind) const {
        std::vector<event> all = loaded_world{*this}.play(5_s);
        std::erase_if(all, [kind, who = id(part)](const event& each) {
            return each.kind != kind || (each.actor != who && each.other != who);
        });
        return all;
    }
};

} // namespace test::golden_cases
