#pragma once

// Modifiers can read attributes and cooldowns, and a cooldown is that of whatever a key is swapped
// for. Those that depend on each other in a circle have no value.

#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/core/problem_log.hpp>

namespace windup::detail {

/// A graph with a node for each attribute, and then one for each skill's key.
class attribute_links {
public:
    attribute_links(const content_def& def, const catalogue& names,
                    std::span<const std::uint32_t> cooldown_owners,
                    std::span<const std::uint32_t> combo_roots)
        : names_{names}, first_key_{static_cast<std::uint32_t>(
                             names.of<attribute_name>().by_key.keys().size())},
          nodes_(first_key_ + def.skills.size()) {
        const auto add_charges = [&](std::uint32_t key, std::uint32_t given) {
            add_reads(first_key_ + key, def.skills[cooldown_owners[given]].charges);
        };
        for (std::uint32_t i = 0; i < def.skills.size(); ++i) {
            add_charges(i, i);
        }
        for (const item_def& each : def.items) {
            if (each.attack) {
                add_charges(def.rules.attack.index(), combo_roots[each.attack.index()]);
            }
        }
        for (const status_def& each : def.statuses) {
            for (const skill_swap& swap : each.swaps) {
                add_reads(first_key_ + swap.skill.index(), swap.when.value_or(formula{}));
                add_charges(swap.skill.index(), combo_roots[swap.becomes.index()]);
            }
        }
        problem_log unused;
        for_each_modifier(def, unused, [this](const modifier_def& each) {
            any_formula(each, [&](const formula& part) {
                add_reads(each.attribute.index(), part);
                return false;
            });
        });
    }

    /// Reports each modifier and swap that is in a circle, or at the end of too long a chain.
    WINDUP_RARE void inspect(const content_def& def, problem_log& log) {
        for_each_modifier(def, log, [&](const modifier_def& each) {
            const std::uint32_t attribute = each.attribute.index();
            if (is_live(each) && is_sound(attribute, log) && is_cached(names_, attribute) &&
                any_formula(each, [this](const formula& part) { return leads_to_count(part); })) {
                log.add(concat({in_quotes(name_of(attribute)),
                                " cannot follow who is near; give the modifier from an aura, or "
                                "work the count out in its status's \"value\""}));
            }
        });
        for_each_in("statuses", def.statuses, "swaps", &status_def::swaps, log,
                    [&](const skill_swap& each) {
                        if (each.when) {
                            is_sound(first_key_ + each.skill.index(), log);
                        }
                    });
    }

private:
    struct node {
        std::vector<std::uint32_t> reads;
        /// The longest chain of reads from it, counting itself. 0 until that is known.
        int depth = 0;
        /// Whether it counts actors, or once its depth is known, reads what does.
        bool counts = false;
    };

    template <class Def, class Part, class Visit>
    static void for_each_in(std::string_view table, const std::vector<Def>& defs,
                            std::string_view list, std::vector<Part> Def::*parts, problem_log& log,
                            Visit visit) {
        const auto in_table = log.enter(table);
        for (std::size_t i = 0; i < defs.size(); ++i) {
            const auto in_def = log.enter(i, Def::noun, defs[i].key);
            const auto in_list = log.enter(list);
            for (std::size_t place = 0; place < (defs[i].*parts).size(); ++place) {
                const auto in_part = log.enter(place);
                visit((defs[i].*parts)[place]);
            }
        }
    }

    template <class Visit>
    static void for_each_modifier(const content_def& def, problem_log& log, Visit visit) {
        for_each_in("statuses", def.statuses, "modifiers", &status_def::modifiers, log, visit);
        for_each_in("items", def.items, "modifiers", &item_def::modifiers, log, visit);
    }

    /// `no_index` if it reads none.
    [[nodiscard]] std::uint32_t node_read_by(const formula_step& step) const {
        using op = formula_op;
        return step.op == op::attribute_of ? step.index
               : step.op == op::moving_of || step.op == op::still_for || step.op == op::dashing_of
                   ? built_in::speed
               : step.op == op::ready_in || step.op == op::charges_of ? first_key_ + step.index
                                                                      : no_index;
    }

    WINDUP_RARE void add_reads(std::uint32_t reader, const any_number& amount) {
        for (const formula_step& step : steps_of(amount)) {
            nodes_[reader].counts = nodes_[reader].counts || is_count(step.op);
            if (const std::uint32_t read = node_read_by(step); read != no_index) {
                nodes_[reader].reads.push_back(read);
            }
        }
    }

    /// The depths of those that it reads are known.
    [[nodiscard]] bool leads_to_count(const formula& amount) const {
        return any_is(steps_of(amount), [this](const formula_step& step) {
            const std::uint32_t read = node_read_by(step);
            return is_count(step.op) || (read != no_index && nodes_[read].counts);
        });
    }

    [[nodiscard]] std::string name_of(std::uint32_t index) const {
        return index < first_key_
                   ? names_.of<attribute_name>().by_key.keys()[index]
                   : concat({"the key ", names_.of<skill_def>().by_key.keys()[index - first_key_]});
    }

    WINDUP_RARE bool is_sound(std::uint32_t index, problem_log& log) {
        const bool is_short = depth_of(index, 0) <= limits::attribute_depth;
        if (!is_short) {
            log.add(concat({in_quotes(name_of(index)), " depends on ",
                            index < first_key_ ? "attributes" : "swaps or attributes",
                            " that depend on each other in a circle, or in a chain of more than ",
                            digits_of(as_size(limits::attribute_depth)), ": ", chain_from(index)}));
        }
        return is_short;
    }

    /// What the longest chain passes, as far as the first that repeats.
    [[nodiscard]] WINDUP_RARE std::string chain_from(std::uint32_t index) const {
        std::vector<std::uint32_t> passed;
        std::string text = name_of(index);
        while (!nodes_[index].reads.empty() &&
               std::count(passed.begin(), passed.end(), index) == 0 &&
               passed.size() < as_size(limits::attribute_depth)) {
            passed.push_back(index);
            index = *std::max_element(nodes_[index].reads.begin(), nodes_[index].reads.end(),
                                      [this](std::uint32_t a, std::uint32_t b) {
                                          return nodes_[a].depth < nodes_[b].depth;
                                      });
            text.append(" reads ")
                .append(name_of(index))
                .append(index == built_in::speed ? " or moving" : "");
        }
        return text;
    }

    /// `above` led to it. A key that reads no other key adds nothing to a chain.
    WINDUP_RARE int depth_of(std::uint32_t index, int above) {
        constexpr int endless = limits::attribute_depth + 1;
        node& each = nodes_[index];
        if (each.depth == 0 && above < 100) {
            each.depth = endless; // For a circle that comes back here.
            int deepest = 0;
            for (const std::uint32_t read : each.reads) {
                deepest = most(deepest, depth_of(read, above + 1) +
                                            (index < first_key_ || read >= first_key_ ? 1 : 0));
                each.counts = each.counts || nodes_[read].counts;
            }
            each.depth =
                index >= first_key_ && each.reads.empty() ? 0 : clamped(deepest, 1, endless);
            return each.depth;
        }
        return each.depth == 0 ? endless : each.depth;
    }

    const catalogue& names_;
    std::uint32_t first_key_;
    std::vector<node> nodes_;
};

} // namespace windup::detail
