#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/lookup.hpp>

#include <span>
#include <tuple>

namespace windup::detail {

/// The keys and ids of one kind of definition. Indices follow the order of the file.
template <class Def>
struct directory {
    key_lookup by_key{};
    id_lookup by_id{};

    directory() = default;
    explicit directory(std::vector<std::string> keys) : by_key{std::move(keys)} {}
    explicit directory(const std::vector<Def>& defs) : by_id{defs.size()} {
        std::vector<std::string> keys;
        keys.reserve(defs.size());
        for (const Def& def : defs) {
            if constexpr (requires { def.id; }) {
                if (def.id) {
                    by_id.add(def.id.value, static_cast<std::uint32_t>(keys.size()));
                }
            }
            keys.push_back(def.key);
        }
        by_key = key_lookup{std::move(keys)};
    }
};

template <class Def>
std::vector<std::string> keys_of(std::span<const std::string_view> first,
                                 const std::vector<Def>& defs) {
    std::vector<std::string> keys{first.begin(), first.end()};
    for (const Def& def : defs) {
        keys.push_back(def.key);
    }
    return keys;
}

/// The schools come first, so that a school's label has the school's index. A name may repeat.
template <class Def>
std::vector<std::string> labels_of(const content_def& content, const std::vector<Def>& defs,
                                   std::span<const std::string_view> more = {}) {
    std::vector<std::string> labels = keys_of({}, content.schools);
    labels.insert(labels.end(), more.begin(), more.end());
    for (const Def& def : defs) {
        labels.push_back(def.key);
        labels.insert(labels.end(), def.tags.begin(), def.tags.end());
    }
    return labels;
}

/// Every name that a definition can refer to.
class catalogue {
public:
    catalogue() = default;
    explicit catalogue(const content_def& def)
        : parts_{def.resources,
                 def.attributes,
                 def.schools,
                 def.diminishing,
                 def.statuses,
                 def.skills,
                 def.classes,
                 def.races,
                 def.items,
                 def.factions,
                 def.npcs,
                 keys_of(built_in_attributes, def.attributes),
                 labels_of(def, def.statuses, built_in_tags),
                 labels_of(def, def.skills)} {}

    template <class Def>
    [[nodiscard]] const directory<Def>& of() const {
        return std::get<directory<Def>>(parts_);
    }

    /// `no_index` if there is none.
    template <class Def>
    [[nodiscard]] std::uint32_t find(std::string_view key) const {
        return of<Def>().by_key.find(key);
    }

private:
    std::tuple<directory<resource_def>, directory<attribute_def>, directory<school_def>,
               directory<diminishing_def>, directory<status_def>, directory<skill_def>,
               directory<class_def>, directory<race_def>, directory<item_def>,
               directory<faction_def>, directory<npc_def>, directory<attribute_name>,
               directory<status_label>, directory<skill_label>>
        parts_;
};

} // namespace windup::detail
