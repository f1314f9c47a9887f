#pragma once

#include <windup/detail/content/attribute_links.hpp>
#include <windup/detail/content/fingerprint.hpp>
#include <windup/detail/content/indexing.hpp>
#include <windup/detail/content/skill_links.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/content/trap_marking.hpp>
#include <windup/detail/content/validator.hpp>

#include <new>

namespace windup::detail {

/// Names each number of a skill that has to be worked out, so that a cast can keep it.
WINDUP_RARE inline void list_evaluated_numbers(skill& built, const skill_def& def) {
    const auto take = [&](any_value part, std::string_view name, std::size_t index = 0) {
        for_each_tabled_number(part, [&](const field& rule, any_value value) {
            if (any_number* each = number_in(value); each != nullptr && is_evaluated(*each)) {
                number_access::edit(*each).name = static_cast<std::uint32_t>(
                    hasher{}.add(def.id, name, std::uint64_t{index}, rule.name).value());
                built.evaluated.push_back(each);
            }
        });
    };
    take(any_of(def), "");
    built.has_own_terms = !built.evaluated.empty();
    for (const std::string_view name : {"pushback", "charge_up", "combo", "cancel_into"}) {
        const any_value parts = field_named(any_of(def), name);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            take(parts[i], name, i);
        }
    }
}

WINDUP_RARE inline void compile_skill(tables& made, std::uint32_t index, std::uint32_t owner_index,
                                      std::uint32_t root) {
    const skill_def& def = made.def.skills[index];
    const skill_def& owner = made.def.skills[owner_index];
    skill& built = made.skills[index];
    built.id = def.id;
    built.level = def.level;
    built.reach = def.reach.at(1);
    built.commit = def.commit;
    built.moving = def.moving;
    built.target = def.target;
    built.pressable = def.pressable && root == index &&
                      (!def.passive || !def.hits.empty() || def.toggle || def.combo);
    built.cooldown = {owner.id, owner.cooldown.at(1), owner.charges.at(1), owner.haste};
    built.cast.length = def.cast.at(1);
    built.cost = def.cost;
    built.hits = def.hits;
    built.def = &def;
    for (const reference<status_label>& label : def.needs) {
        built.conditions.push_back(concat({"requires ", label.key()}));
    }
    for (const reference<status_label>& label : def.blocked_by) {
        built.conditions.push_back(concat({"blocked_by ", label.key()}));
    }
    if (def.when) {
        built.conditions.push_back(concat({"if ", written_text(*def.when)}));
    }
    for (const group_time& group : def.groups) {
        built.cooldown.groups.push_back({group_id{number_for(group.key)}, group.value.at(1)});
    }
    for (const hit_def& hit : def.hits) {
        built.cast.hits.push_back({hit.at.at(1), hit.every.at(1), hit.times.at(1)});
        built.has_waits = built.has_waits || hit.wait;
    }

    built.has_conditions = !def.needs.empty() || !def.blocked_by.empty() || def.when;
    built.has_timed_if = def.when && reads_time(*def.when);
    built.is_toggle = static_cast<bool>(def.toggle);
    built.can_be_cut_short = !def.cancel_into.empty();
    built.is_common = !def.passive;
    built.index = index;
    built.school = def.school.index();
    built.root = &made.skills[root];
    built.cooldown_owner = owner_index;
    built.labels = label_set{def, made.names.of<skill_label>()};
    list_evaluated_numbers(built, def);
    built.has_own_times = is_evaluated(def.cast) || any_is(def.hits, has_own_times);
    built.has_own_numbers = built.has_own_times || !built.evaluated.empty();
    built.has_own_charges = is_evaluated(owner.charges);
}

/// Whether any of the effects, at any depth, uses the place `point`, or casts a skill that might.
WINDUP_RARE inline bool uses_point(const std::vector<effect>& effects) {
    bool found = false;
    const auto is_point = [](const place_def& spot) { return spot.of == area_centre::point; };
    for_each_effect(effects, [&](const effect& item) {
        visit_held(item.what, [&]<class Action>(const Action& action) {
            if constexpr (requires { action.area; }) {
                found = found || is_point(action.area.centre);
            } else if constexpr (std::is_same_v<Action, launch>) {
                found =
                    found || is_point(action.from) || (action.towards && is_point(*action.towards));
            } else if constexpr (requires { is_point(action.goal); }) {
                found = found || is_point(action.goal);
            } else if constexpr (requires { is_point(action.at); }) {
                found = found || is_point(action.at);
            } else {
                found = found || std::is_same_v<Action, cast_skill>;
            }
        });
    });
    return found;
}

WINDUP_RARE inline status compile_status(const status_def& def, const catalogue& names) {
    status built{&def, label_set{def, names.of<status_label>()}};
    for (const std::string& tag : def.tags) {
        if (const std::uint32_t bit = place_in(built_in_tags, tag); bit != no_index) {
            built.tags.add(static_cast<built_in_tag>(bit));
        }
    }
    if (def.untargetable) {
        built.tags.add(built_in_tag::untargetable);
    }
    built.keeps_point = uses_point(def.effects);
    built.schools.add(def.school.index());
    const auto add_schools = [&](const effect& item) {
        built.schools.add(item.terms.school.index());
        built.schools =
            is_one_of<apply_status, cast_skill, zone>(item) ? any_school : built.schools;
    };
    for_each_effect(def.effects, add_schools);
    built.is_special = def.aura || !def.suppresses.empty() || def.compels != compulsion::none ||
                       !def.swaps.empty() || def.converts;
    for (const trigger_def& trigger : def.triggers) {
        built.listens.add(trigger.on);
        for_each_effect(trigger.effects, add_schools);
        built.keeps_point =
            built.keeps_point || (trigger.on == trigger_event::end && uses_point(trigger.effects));
    }
    for (const break_cause cause : def.breaks_on) {
        built.breaks.add(cause);
    }
    return built;
}

/// Gives each lasting effect an identity from its owner and its place there, so that
/// changing its numbers keeps the identity.
class lasting_namer {
public:
    lasting_namer(hasher owner, std::vector<const effect*>& named) : owner_{owner}, named_{named} {}

    WINDUP_RARE void name(std::vector<effect>& effects) {
        for_each_effect(effects, [this](const effect& item) {
            if (can_last(item)) {
                const_cast<effect&>(item).identity =
                    hasher{owner_}.add(action_of(item).keyword, count_++).value();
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
    made.has_summons =
        any_is(made.lasting, [](const effect* each) { return is_one_of<summon_npc>(*each); });
}

WINDUP_RARE inline void list_casts_and_events(tables& made) {
    std::vector<std::uint32_t>& found = made.cast_by_effects;
    for_each_effect_in(made.def, [&](const effect& item) {
        if (const auto* casts = std::get_if<cast_skill>(&item.what)) {
            found.push_back(casts->skill.index());
        } else if (const auto* raised = std::get_if<game_event>(&item.what)) {
            made.game_events.push_back(raised);
        } else if (const auto* sets = std::get_if<set_value>(&item.what)) {
            made.sets_attributes = made.sets_attributes || sets->attribute;
        } else if (is_one_of<remember>(item)) {
            made.reads_cast_values = true;
        }
    });
    sort_range(found.data(), found.data() + found.size());
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

WINDUP_RARE inline void compile_tags(tables& made) {
    const key_lookup& keys = made.names.of<actor_tag>().by_key;
    for (const std::string& key : keys.keys()) {
        tag_facts& facts =
            made.tags.emplace_back(tag_facts{{made.names.of<status_label>(), key, {key}}});
        if (const std::uint32_t bit = place_in(built_in_tags, key);
            bit != no_index || key == object_tag) {
            facts.built_in.add(bit == no_index ? built_in_tag::object
                                               : static_cast<built_in_tag>(bit));
        }
    }
    const auto list = [&](const auto& defs, std::vector<tag_list>& lists) {
        for (const auto& def : defs) {
            tag_list& own = lists.emplace_back();
            for (const std::string& tag : def.tags) {
                own.push_back(keys.find(tag));
            }
            if constexpr (requires { def.object; }) {
                own.resize(own.size() + (def.object ? 1 : 0), keys.find(object_tag));
            }
            made.has_kinds = made.has_kinds || !own.empty();
        }
    };
    list(made.def.classes, made.class_tags);
    list(made.def.races, made.race_tags);
    list(made.def.npcs, made.npc_tags);
    for (const resource_def& each : made.def.resources) {
        made.resources.emplace_back(made.names.of<resource_label>(), each.key, each.tags);
    }
}

WINDUP_RARE inline void mark_gear_skills(tables& made) {
    for (const item_def& item : made.def.items) {
        for (const reference<skill_def>& granted : item.skills) {
            made.skills[granted.index()].from_gear = true;
            made.skills[granted.index()].is_common = false;
            made.skills[granted.index()].may_spend_item |= is_counted(item);
        }
        if (item.attack) {
            made.skills[item.attack.index()].may_spend_item |= is_counted(item);
        }
        if (item.attack && item.attack.index() != made.def.rules.attack.index()) {
            skill& swing = made.skills[item.attack.index()];
            swing.is_innate = true;
            swing.pressable = false;
        }
    }
    if (made.def.rules.attack) {
        made.skills[made.def.rules.attack.index()].is_attack = true;
        made.skills[made.def.rules.attack.index()].is_innate = true;
    }
}

WINDUP_RARE inline void note_what_is_used(tables& made) {
    const auto has_live = [](const auto& def) { return any_is(def.modifiers, is_live); };
    made.has_live_modifiers =
        any_is(made.def.statuses, has_live) || any_is(made.def.items, has_live);
    const auto is_school_bonus = [&](const modifier_def& each) {
        const std::uint32_t attribute = each.attribute.index();
        return (attribute == built_in::damage_dealt || attribute == built_in::skill_damage ||
                attribute == made.names.healing_dealt()) &&
               any_is(each.skills,
                      [&](const auto& label) { return label.index() < made.def.schools.size(); });
    };
    const auto has_school_bonus = [&](const auto& def) {
        return any_is(def.modifiers, is_school_bonus);
    };
    made.has_school_bonuses =
        any_is(made.def.statuses, has_school_bonus) || any_is(made.def.items, has_school_bonus);
    made.has_checks = made.has_live_modifiers ||
                      any_is(made.statuses, [](const status& each) { return each.is_special; });

    made.has_ally_skills = any_is(made.skills, is_for_allies);
    made.has_health_costs = any_is(made.def.skills, [](const skill_def& def) {
        return any_is(def.cost,
                      [](const resource_cost& cost) { return cost.key.index() == health_index; });
    });
    for (const status_def& def : made.def.statuses) {
        for (const skill_swap& swap : def.swaps) {
            made.has_timed_swaps = made.has_timed_swaps || (swap.when && reads_time(*swap.when));
            if (skill& given = made.skills[swap.becomes.index()];
                !given.pressable && given.ranked_as == nullptr) {
                given.ranked_as = made.skills[swap.skill.index()].root;
            }
        }
    }
    for (skill& each : made.skills) {
        const skill* swapped_for = each.root->ranked_as;
        each.ranked_as = swapped_for == nullptr ? each.root : swapped_for;
        each.has_costs = each.may_spend_item || !each.cost.empty();
    }
    mark_trap_layers(made);
}

/// The definitions are valid and linked.
WINDUP_RARE inline void build_tables(tables& made, std::span<const std::uint32_t> cooldown_owners,
                                     std::span<const std::uint32_t> combo_roots) {
    for (std::uint32_t i = 0; i < made.def.statuses.size(); ++i) {
        made.statuses[i] = compile_status(made.def.statuses[i], made.names);
    }
    for (std::uint32_t i = 0; i < made.def.skills.size(); ++i) {
        compile_skill(made, i, cooldown_owners[i], combo_roots[i]);
        if (const std::uint32_t id = made.skills[i].id.value; id < made.first_skills.size()) {
            made.first_skills[id] = &made.skills[i];
        }
        if (const reference<status_def>& marker = made.def.skills[i].marker) {
            made.statuses[marker.index()].is_marker = true;
        }
    }
    mark_gear_skills(made);
    note_what_is_used(made);
    list_casts_and_events(made);
    compile_tags(made);

    name_lasting_effects(made);
}

/// Moves a definition into raw memory, and leaves raw memory behind.
template <class Def>
WINDUP_RARE void relocate(void* to, void* from) {
    ::new (to) Def(std::move(*static_cast<Def*>(from)));
    static_cast<Def*>(from)->~Def();
}

/// Puts a table in order of id, or of key where there is no id, so that the order in which
/// definitions are written can change nothing.
WINDUP_RARE inline void sort_table(any_value table, const catalogue& names,
                                   void (*move_item)(void*, void*)) {
    const std::size_t item_size = table.type->item->bytes;
    std::vector<std::uint32_t> order = names.at(table.type->place).by_key.sorted();
    std::vector<std::uint32_t> ids(order.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        ids[i] = id_in(table[i]);
    }
    if (!ids.empty() && ids[0] != 0) {
        sort_range(order.data(), order.data() + order.size(),
                   [&](std::uint32_t a, std::uint32_t b) { return ids[a] < ids[b]; });
    }
    // Each cycle of the permutation is followed round once.
    void* const spare = ::operator new(item_size);
    char* const items = static_cast<char*>(const_cast<void*>(table[0].at));
    for (std::uint32_t first = 0; first < order.size(); ++first) {
        if (order[first] != first) {
            move_item(spare, items + first * item_size);
            std::uint32_t gap = first;
            for (; order[gap] != first; gap = std::exchange(order[gap], gap)) {
                move_item(items + gap * item_size, items + order[gap] * item_size);
            }
            move_item(items + gap * item_size, spare);
            order[gap] = gap;
        }
    }
    ::operator delete(spare);
}

WINDUP_RARE WINDUP_API tables::tables(content_def&& source)
    : def{std::move(source)}, skills(def.skills.size()), statuses(def.statuses.size()) {}

/// Resolves references and reports faults.
WINDUP_RARE inline void link(tables& made, problem_log& log) {
    made.names = catalogue{made.def};
    std::vector<std::string_view> cast;
    for_each_effect_in(made.def, [&](const effect& item) {
        if (const auto* casts = std::get_if<cast_skill>(&item.what)) {
            cast.emplace_back(casts->skill.key());
        }
    });
    sort_range(cast.data(), cast.data() + cast.size());
    validator checker{&made.names, log};
    checker.set_cast_by_effects(cast);
    checker.review(made.def);
    made.reads_history = checker.reads_history();
    made.counts_summons = checker.reads(formula_op::summons_of);
    made.reads_paid = checker.reads(formula_op::paid);
    made.reads_cast_values =
        made.reads_cast_values || made.reads_paid || checker.reads(formula_op::cast_value);
    made.has_kinds = checker.names_npcs();
    made.has_once = checker.has_once();
}

WINDUP_RARE WINDUP_API result<content> compile_content(content_def&& def, bool reads_history) {
    auto made = shared<tables>::make(std::move(def));

    // The first pass reports faults at the places where they were written.
    problem_log log;
    const std::vector<skill_def>& skills = made->def.skills;
    link(*made, log);
    inspect_group_numbers(skills, log);
    inspect_casts(skills, log);
    const std::vector<std::uint32_t> owners = cooldown_owners(skills, log);
    const std::vector<std::uint32_t> roots = combo_roots(skills, log);
    if (log.empty()) {
        attribute_links{made->def, made->names, owners, roots}.inspect(made->def, log);
    }
    if (!log.empty()) {
        return log.take();
    }

    describe(
        type_tag<content_def>{}, [&]<class Part>(const field& /*rule*/, Part content_def::*member) {
            if constexpr (kind_of<Part> == value_kind::table) {
                using def_type = typename Part::value_type;
                sort_table({type_of<Part>, &(made->def.*member)}, made->names, relocate<def_type>);
            }
        });
    made->def.tags = distinct(std::move(made->def.tags));
    link(*made, log);
    made->reads_history = made->reads_history || reads_history;
    build_tables(*made, cooldown_owners(skills, log), combo_roots(skills, log));
    made->hash = fingerprint{false}.of(any_of(made->def));
    made->client_hash = fingerprint{true}.of(any_of(made->def));
    return content_access::make(std::move(made));
}

} // namespace windup::detail

namespace windup {

WINDUP_API result<content> compile(content_def def) {
    return detail::compile_content(std::move(def));
}

} // namespace windup
