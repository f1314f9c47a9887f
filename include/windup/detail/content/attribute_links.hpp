#pragma once

// Modifiers can read attributes. Those that depend on each other in a circle have no value.

#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/queries.hpp>
#include <windup/detail/core/problem_log.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

class attribute_links {
public:
    attribute_links(const content_def& def, const catalogue& names)
        : keys_{names.of<attribute_name>().by_key.keys()}, reads_(keys_.size()),
          depths_(keys_.size()) {
        for (const skill_def& each : def.skills) {
            add_reads(read_by_charges_, each.charges); // It can read no charges itself.
        }
        for (const status_def& each : def.statuses) {
            for (const skill_swap& swap : each.swaps) {
                add_reads(read_by_charges_, swap.when.value_or(formula{}));
            }
        }
        for_each_modifier(def, nullptr, [this](const modifier_def& each) {
            any_formula(each, [&](const formula& part) {
                add_reads(reads_[each.attribute.index()], part);
                return false;
            });
        });
    }

    /// Reports each modifier of an attribute that is in a circle, or at the end of too long a
    /// chain.
    WINDUP_RARE void inspect(const content_def& def, problem_log& log) {
        for_each_modifier(def, &log, [&](const modifier_def& each) {
            const std::uint32_t attribute = each.attribute.index();
            if (is_live(each) && depth_of(attribute, 0) > limits::attribute_depth) {
                log.add(concat({in_quotes(keys_[attribute]),
                                " depends on attributes that depend on each other in a circle",
                                ", or in a chain of more than ",
                                digits_of(as_size(limits::attribute_depth)), ": ",
                                chain_from(attribute)}));
            }
        });
    }

private:
    /// With a log, it enters each one's place.
    template <class Visit>
    static void for_each_modifier(const content_def& def, problem_log* log, Visit visit) {
        problem_log unused;
        problem_log& walk = log == nullptr ? unused : *log;
        const auto take_table = [&]<class Def>(std::string_view table,
                                               const std::vector<Def>& defs) {
            const auto in_table = walk.enter(table);
            for (std::size_t i = 0; i < defs.size(); ++i) {
                const auto in_def = walk.enter(i, Def::noun, defs[i].key);
                const auto in_list = walk.enter("modifiers");
                for (std::size_t place = 0; place < defs[i].modifiers.size(); ++place) {
                    const auto in_modifier = walk.enter(place);
                    visit(defs[i].modifiers[place]);
                }
            }
        };
        take_table("statuses", def.statuses);
        take_table("items", def.items);
    }

    WINDUP_RARE void add_reads(std::vector<std::uint32_t>& found, const any_number& amount) const {
        for (const formula_step& step : steps_of(amount)) {
            if (step.op == formula_op::attribute_of) {
                found.push_back(step.index);
            } else if (step.op == formula_op::moving_of || step.op == formula_op::still_for ||
                       step.op == formula_op::dashing_of) {
                found.push_back(built_in::speed);
            } else if (step.op == formula_op::ready_in || step.op == formula_op::charges_of) {
                found.insert(found.end(), read_by_charges_.begin(), read_by_charges_.end());
            }
        }
    }

    /// The attributes that the longest chain passes, as far as the first that repeats.
    [[nodiscard]] WINDUP_RARE std::string chain_from(std::uint32_t attribute) const {
        std::vector<std::uint32_t> passed;
        std::string text = keys_[attribute];
        while (!reads_[attribute].empty() &&
               std::count(passed.begin(), passed.end(), attribute) == 0 &&
               passed.size() < as_size(limits::attribute_depth)) {
            passed.push_back(attribute);
            attribute = *std::max_element(
                reads_[attribute].begin(), reads_[attribute].end(),
                [this](std::uint32_t a, std::uint32_t b) { return depths_[a] < depths_[b]; });
            text.append(" reads ")
                .append(keys_[attribute])
                .append(attribute == built_in::speed ? " or moving" : "");
        }
        return text;
    }

    /// The longest chain of reads from an attribute, counting itself. `above` led to it.
    WINDUP_RARE int depth_of(std::uint32_t attribute, int above) {
        constexpr int endless = limits::attribute_depth + 1;
        if (depths_[attribute] == 0 && above < 100) {
            depths_[attribute] = endless; // For a circle that comes back here.
            int deepest = 0;
            for (const std::uint32_t read : reads_[attribute]) {
                deepest = most(deepest, depth_of(read, above + 1));
            }
            depths_[attribute] = least(deepest + 1, endless);
        }
        return depths_[attribute] == 0 ? endless : depths_[attribute];
    }

    const std::vector<std::string>& keys_;
    std::vector<std::vector<std::uint32_t>> reads_;
    /// What it can take to find a key's skill and its charges.
    std::vector<std::uint32_t> read_by_charges_;
    std::vector<int> depths_;
};

} // namespace windup::detail
