#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/lookup.hpp>

#include <span>

namespace windup::detail {

/// The keys and ids of one kind of definition. Indices follow the order of the file.
struct directory {
    key_lookup by_key{};
    id_lookup by_id{};
};

template <class Keys>
void add_keys(std::vector<std::string>& keys, const Keys& more) {
    for (const std::string_view key : more) {
        keys.emplace_back(key);
    }
}

template <class Def>
WINDUP_RARE std::vector<std::string> keys_of(std::span<const std::string_view> first,
                                             const std::vector<Def>& defs) {
    std::vector<std::string> keys;
    add_keys(keys, first);
    for (const Def& def : defs) {
        keys.push_back(def.key);
    }
    return keys;
}

/// The schools come first, so that a school's label has the school's index. A name may repeat.
template <class Def>
WINDUP_RARE std::vector<std::string> labels_of(const content_def& content,
                                               const std::vector<Def>& defs,
                                               std::span<const std::string_view> more = {}) {
    std::vector<std::string> labels = keys_of({}, content.schools);
    add_keys(labels, more);
    for (const Def& def : defs) {
        labels.push_back(def.key);
        add_keys(labels, def.tags);
    }
    return labels;
}

template <class Wanted, class First, class... Rest>
constexpr std::size_t place_among() {
    if constexpr (std::is_same_v<Wanted, First>) {
        return 0;
    } else {
        return 1 + place_among<Wanted, Rest...>();
    }
}

/// Every name that a definition can refer to.
class catalogue {
public:
    catalogue() = default;
    WINDUP_RARE explicit catalogue(const content_def& def) {
        describe(type_tag<content_def>{},
                 [&]<class Part>(const field& /*rule*/, Part content_def::*member) {
                     if constexpr (is_list<Part>) {
                         enter(def.*member);
                     }
                 });
        enter<attribute_name>(keys_of(built_in_attributes, def.attributes));
        enter<status_label>(labels_of(def, def.statuses, built_in_tags));
        enter<skill_label>(labels_of(def, def.skills));
    }

    template <class Def>
    [[nodiscard]] const directory& of() const {
        return parts_[place_of<Def>];
    }

    /// `no_index` if there is none.
    template <class Def>
    [[nodiscard]] std::uint32_t find(std::string_view key) const {
        return of<Def>().by_key.find(key);
    }

private:
    template <class Def>
    static constexpr std::size_t
        place_of = place_among<Def, resource_def, attribute_def, school_def, diminishing_def,
                               status_def, skill_def, class_def, race_def, item_def, faction_def,
                               npc_def, attribute_name, status_label, skill_label>();

    template <class Def>
    void enter(std::vector<std::string> keys) {
        parts_[place_of<Def>].by_key = key_lookup{std::move(keys)};
    }

    template <class Def>
    WINDUP_RARE void enter(const std::vector<Def>& defs) {
        enter<Def>(keys_of({}, defs));
        if constexpr (requires { defs[0].id; }) {
            id_lookup& ids = parts_[place_of<Def>].by_id = id_lookup{defs.size()};
            for (std::uint32_t i = 0; i < defs.size(); ++i) {
                if (defs[i].id) {
                    ids.add(defs[i].id.value, i);
                }
            }
        }
    }

    std::array<directory, place_of<skill_label> + 1> parts_;
};

} // namespace windup::detail
