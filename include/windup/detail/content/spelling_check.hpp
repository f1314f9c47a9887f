#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/content/built_in.hpp>
#include <windup/detail/content/lookup.hpp>
#include <windup/detail/core/problem_log.hpp>

namespace windup::detail {

/// The kinds of name that have no definition, and exist by being used.
enum class free_name : std::uint8_t {
    status_tag,
    skill_tag,
    timer_group,
    modifier_group,
    slot,
    resource_tag
};

/// Reports names of one kind that differ only in case or spaces, which would silently make a new
/// tag, group or slot. It takes every name twice: to learn them, and then to check them.
class spelling_check {
public:
    spelling_check(const content_def& def, free_name kind, problem_log& log)
        : kind_{kind}, log_{log} {
        take_all(def);
        firsts_ = key_lookup{std::move(plain_)};
        is_checking_ = true;
        take_all(def);
    }

private:
    WINDUP_RARE void take_all(const content_def& def) {
        for (const std::string_view tag : built_in_tags) {
            take(free_name::status_tag, {}, tag);
        }
        take_table("statuses", def.statuses, [this](const status_def& each) {
            take_tags(free_name::status_tag, each.tags);
            take_groups(each.modifiers);
        });
        take_tags(free_name::status_tag, def.tags);
        const auto take_actors = [this](const auto& each) {
            take_tags(free_name::status_tag, each.tags);
        };
        take_table("classes", def.classes, take_actors);
        take_table("races", def.races, take_actors);
        take_table("npcs", def.npcs, take_actors);
        take_table("resources", def.resources, [this](const resource_def& each) {
            take_tags(free_name::resource_tag, each.tags);
        });
        take_table("skills", def.skills, [this](const skill_def& each) {
            take_tags(free_name::skill_tag, each.tags);
            for (const group_time& group : each.groups) {
                take(free_name::timer_group, "groups", group.key);
            }
        });
        take_table("items", def.items, [this](const item_def& each) {
            take(free_name::slot, "slot", each.slot);
            take_groups(each.modifiers);
        });
    }

    template <class Def, class Take>
    void take_table(std::string_view table, const std::vector<Def>& defs, Take take_def) {
        const auto in_table = log_.enter(table);
        for (std::size_t i = 0; i < defs.size(); ++i) {
            const auto in_def = log_.enter(i, Def::noun, defs[i].key);
            take_def(defs[i]);
        }
    }

    void take_tags(free_name kind, const std::vector<std::string>& tags) {
        for (const std::string& tag : tags) {
            take(kind, "tags", tag);
        }
    }

    void take_groups(const std::vector<modifier_def>& modifiers) {
        for (const modifier_def& modifier : modifiers) {
            take(free_name::modifier_group, "modifiers", modifier.group);
        }
    }

    WINDUP_RARE void take(free_name kind, std::string_view key, std::string_view name) {
        if (kind != kind_) {
            return;
        }
        const std::string plain = plain_spelling(name);
        if (!is_checking_) {
            add_key(written_, name);
            add_key(plain_, plain);
        } else if (const std::string_view first = written_[firsts_.find(plain)]; first != name) {
            log_.add_at(key, concat({in_quotes(name), " differs from ", in_quotes(first),
                                     " only in case or spaces; spell them alike"}));
        }
    }

    free_name kind_;
    problem_log& log_;
    std::vector<std::string> written_;
    std::vector<std::string> plain_;
    key_lookup firsts_;
    bool is_checking_ = false;
};

} // namespace windup::detail
