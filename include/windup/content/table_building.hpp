#pragma once

#include <windup/content/tables.hpp>

namespace windup::detail {

WINDUP_RARE inline bool is_plain(const skill_def& def) {
    return def.needs.empty() && def.blocked_by.empty() && !def.when && !def.during_cast &&
           !def.pushback && !def.charge_up && !def.combo && def.cancel_into.empty() &&
           !def.toggle && def.target <= target_mode::self && def.min_reach == distance{} &&
           def.height == everywhere && !def.line_of_sight &&
           !any_is(def.hits, [](const hit_def& hit) { return hit.once; });
}

WINDUP_RARE inline skill compile_skill(const tables& made, std::uint32_t index,
                                       std::uint32_t owner_index, std::uint32_t root) {
    const skill_def& def = made.def.skills[index];
    const skill_def& owner = made.def.skills[owner_index];
    skill built{.id = def.id,
                .level = def.level,
                .reach = def.reach,
                .commit = def.commit,
                .moving = def.moving,
                .target = def.target,
                .pressable = def.pressable && !def.passive && root == index,
                .cooldown = {owner.id, owner.cooldown.at(1), owner.charges, owner.haste},
                .cast = {def.cast},
                .cost = def.cost,
                .hits = def.hits,
                .def = &def};
    built.inner = {.plain = is_plain(def) && built.pressable,
                   .index = index,
                   .school = def.school.index(),
                   .root = root,
                   .cooldown_owner = owner_index,
                   .labels = label_set{def, made.names.of<skill_label>().by_key}};
    for (const group_time& group : def.groups) {
        built.cooldown.groups.push_back({group_id{number_for(group.key)}, group.value});
    }
    for (const hit_def& hit : def.hits) {
        built.cast.hits.push_back({hit.at, hit.every, hit.times});
    }
    return built;
}

WINDUP_RARE inline status compile_status(const status_def& def, const catalogue& names) {
    status built{&def, label_set{def, names.of<status_label>().by_key}};
    for (std::size_t bit = 0; bit < built_in_tags.size(); ++bit) {
        if (std::count(def.tags.begin(), def.tags.end(), built_in_tags[bit]) != 0) {
            built.tags.add(static_cast<built_in_tag>(bit));
        }
    }
    for (const trigger_def& trigger : def.triggers) {
        built.listens.add(trigger.on);
    }
    for (const break_cause cause : def.breaks_on) {
        built.breaks.add(cause);
    }
    return built;
}

/// Names each projectile, zone and dash by its owner and its place there, which retuning keeps.
class lasting_namer {
public:
    lasting_namer(hasher owner, std::vector<const effect*>& named) : owner_{owner}, named_{named} {}

    template <class Effects>
    void name(Effects& effects) {
        for_each_effect(effects, [this](effect& item) {
            if (std::holds_alternative<launch>(item.what) ||
                std::holds_alternative<zone>(item.what) ||
                std::holds_alternative<dash>(item.what)) {
                std::string_view keyword;
                visit_held(item.what, [&](const auto& action) { keyword = action.keyword; });
                item.identity = hasher{owner_}.add(keyword, count_++).value();
                named_.push_back(&item);
            }
        });
    }

private:
    hasher owner_;
    std::vector<const effect*>& named_;
    std::uint32_t count_ = 0;
};

WINDUP_RARE inline void name_lasting_effects(tables& made) {
    for (skill_def& def : made.def.skills) {
        lasting_namer namer{hasher{}.add(skill_def::noun, def.id), made.lasting};
        for (hit_def& hit : def.hits) {
            namer.name(hit.effects);
        }
    }
    for (status_def& def : made.def.statuses) {
        lasting_namer namer{hasher{}.add(status_def::noun, def.id), made.lasting};
        namer.name(def.effects);
        for (trigger_def& trigger : def.triggers) {
            namer.name(trigger.effects);
        }
    }
    sort_range(made.lasting.data(), made.lasting.data() + made.lasting.size(),
               [](const effect* a, const effect* b) { return a->identity < b->identity; });
}

WINDUP_RARE inline void mark_gear_skills(tables& made) {
    for (const item_def& item : made.def.items) {
        for (const reference<skill_def>& granted : item.skills) {
            made.skills[granted.index()].inner.from_gear = true;
            made.skills[granted.index()].inner.plain = false;
        }
        if (item.attack && item.attack.index() != made.def.rules.attack.index()) {
            skill& swing = made.skills[item.attack.index()];
            swing.inner.is_innate = true;
            swing.pressable = swing.inner.plain = false;
        }
    }
    if (made.def.rules.attack) {
        made.skills[made.def.rules.attack.index()].inner.is_attack = true;
        made.skills[made.def.rules.attack.index()].inner.is_innate = true;
    }
}

/// The definitions are valid and linked.
WINDUP_RARE inline void build_tables(tables& made, std::span<const std::uint32_t> cooldown_owners,
                                     std::span<const std::uint32_t> combo_roots) {
    for (const status_def& def : made.def.statuses) {
        made.statuses.push_back(compile_status(def, made.names));
    }
    made.skills.reserve(made.def.skills.size());
    for (std::uint32_t i = 0; i < made.def.skills.size(); ++i) {
        made.skills.push_back(compile_skill(made, i, cooldown_owners[i], combo_roots[i]));
        if (const std::uint32_t id = made.skills.back().id.value; id < made.first_skills.size()) {
            made.first_skills[id] = &made.skills.back();
        }
        if (const reference<status_def>& marker = made.def.skills[i].marker) {
            made.statuses[marker.index()].is_marker = true;
        }
    }
    mark_gear_skills(made);
    for (skill& each : made.skills) {
        if (each.inner.plain && each.cast.length > duration{} &&
            !any_is(each.hits, [](const hit_def& hit) { return hit.at == duration{}; })) {
            each.inner.quiet_from = each.level;
        }
    }
    name_lasting_effects(made);
}

} // namespace windup::detail
