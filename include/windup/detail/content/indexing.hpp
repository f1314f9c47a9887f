#pragma once

#include <windup/detail/content/queries.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/content/value_type.hpp>
#include <windup/detail/core/text.hpp>

#include <bit>

// Building and searching the lookups of keys and ids.

namespace windup::detail {

WINDUP_RARE WINDUP_API id_lookup::id_lookup(std::size_t count)
    : slots_(std::bit_ceil(count * 2 + 2)), shift_{65 - static_cast<unsigned>(
                                                            std::bit_width(slots_.size()))} {}

WINDUP_RARE WINDUP_API key_lookup::key_lookup(std::vector<std::string> keys)
    : keys_{std::move(keys)}, sorted_(keys_.size()) {
    for (std::uint32_t i = 0; i < keys_.size(); ++i) {
        sorted_[i] = i;
    }
    sort_range(sorted_.data(), sorted_.data() + sorted_.size(),
               [this](std::uint32_t a, std::uint32_t b) {
                   const int order = keys_[a].compare(keys_[b]);
                   return order == 0 ? a < b : order < 0;
               });
}

WINDUP_APART WINDUP_API std::uint32_t key_lookup::find(std::string_view key) const {
    const std::uint32_t* end = sorted_.data() + sorted_.size();
    const std::uint32_t* found = std::partition_point(
        sorted_.data(), end, [&](std::uint32_t i) { return key.compare(keys_[i]) > 0; });
    return found != end && keys_[*found] == key ? *found : no_index;
}

WINDUP_RARE WINDUP_API void add_key(std::vector<std::string>& keys, std::string_view key) {
    keys.emplace_back(key);
}

WINDUP_RARE WINDUP_API std::uint32_t place_in(std::span<const std::string_view> words,
                                              std::string_view word) {
    const auto* found = first_where(words, [word](std::string_view each) { return each == word; });
    return found == nullptr ? no_index : static_cast<std::uint32_t>(found - words.data());
}

/// Calls `visit(label)` for `a.*` and `a.b.*`, given the tag `a.b.c`.
template <class Visit>
void for_each_wildcard(const std::vector<std::string>& tags, Visit visit) {
    for (const std::string_view tag : tags) {
        for (std::size_t dot = tag.find('.'); dot != std::string_view::npos;
             dot = tag.find('.', dot + 1)) {
            visit(concat({tag.substr(0, dot), ".*"}));
        }
    }
}

/// A name may repeat. The `.*` forms are those of `tags`.
WINDUP_RARE inline directory labels_of(std::vector<std::string> keys,
                                       const std::vector<std::string>& tags) {
    const std::size_t written = keys.size();
    for_each_wildcard(tags, [&](const std::string& label) { add_key(keys, label); });
    return {.by_key = key_lookup{std::move(keys)}, .by_id = {}, .written = written};
}

/// Adds their tags to a list, which it returns.
template <class Def>
WINDUP_RARE std::vector<std::string> with_tags(std::vector<std::string> keys,
                                               const std::vector<Def>& defs) {
    for (const Def& each : defs) {
        keys.insert(keys.end(), each.tags.begin(), each.tags.end());
    }
    return keys;
}

/// The same with their keys too.
template <class Def>
WINDUP_RARE std::vector<std::string> with_labels(std::vector<std::string> keys,
                                                 const std::vector<Def>& defs) {
    for (const Def& each : defs) {
        add_key(keys, each.key);
    }
    return with_tags(std::move(keys), defs);
}

/// In order, and each once.
WINDUP_RARE inline std::vector<std::string> distinct(std::vector<std::string> keys) {
    const key_lookup all{std::move(keys)};
    std::vector<std::string> kept;
    for (const std::uint32_t index : all.sorted()) {
        if (all.find(all.keys()[index]) == index) {
            add_key(kept, all.keys()[index]);
        }
    }
    return kept;
}

WINDUP_RARE WINDUP_API void catalogue::list_actor_labels(const content_def& def) {
    std::vector<std::string> tags =
        with_tags(with_tags(with_tags(def.tags, def.classes), def.races), def.npcs);
    for (const std::string_view tag : built_in_tags) {
        add_key(tags, tag);
    }
    add_key(tags, object_tag);
    tags = distinct(std::move(tags));
    parts_[catalogue_place<actor_tag>].by_key = key_lookup{tags};

    // The schools come first, so that a school's label has the school's index. The NPCs come last,
    // so that any other label of that name is found first.
    std::vector<std::string> keys = with_labels(keys_of({}, def.schools), def.statuses);
    keys.insert(keys.end(), tags.begin(), tags.end());
    first_npc_label_ = static_cast<std::uint32_t>(keys.size());
    for (const npc_def& each : def.npcs) {
        add_key(keys, each.key);
    }
    parts_[catalogue_place<status_label>] =
        labels_of(std::move(keys), with_tags(std::move(tags), def.statuses));
}

WINDUP_RARE WINDUP_API void catalogue::list_values(const content_def& def) {
    std::vector<std::string> keys;
    const auto add = [&](std::string_view scope, std::string_view name, fixed unset = 0) {
        add_key(keys, concat({scope, ".", name}));
        values_.emplace_back(value_key(scope, name), unset);
    };
    for (const global_def& each : def.globals) {
        add("world", each.key, each.value);
    }
    for (const resource_def& each : def.resources) {
        add("paid", each.key);
    }
    add("paid", "health");
    for_each_effect_in(def, [&](const effect& item) {
        if (const auto* sets = std::get_if<set_value>(&item.what);
            sets != nullptr && !sets->name.empty()) {
            add("cast", sets->name);
        } else if (is_one_of<remember>(item)) {
            for (const auto& axis : place_axes) {
                add("place", axis.first);
            }
        }
    });
    parts_[catalogue_place<value_name>].by_key = key_lookup{std::move(keys)};
    parts_[catalogue_place<global_def>].by_key = key_lookup{keys_of({}, def.globals)};
}

WINDUP_RARE WINDUP_API catalogue::catalogue(const content_def& def) {
    std::vector<std::string> keys;
    const auto take_keys = [&](std::size_t place) {
        parts_[place].by_key = key_lookup{std::move(keys)};
        keys.clear();
    };
    const auto index_table = [&](const field& /*rule*/, any_value table) {
        if (table.type->kind != value_kind::table) {
            return;
        }
        const std::size_t count = table.size();
        id_lookup& ids = parts_[table.type->place].by_id = id_lookup{count};
        for (std::uint32_t i = 0; i < count; ++i) {
            add_key(keys, text_in(table[i].key()));
            if (const std::uint32_t id = id_in(table[i]); id != 0) {
                ids.add(id, i);
            }
        }
        take_keys(table.type->place);
    };
    type_of<content_def>->fields(&def, index_table);

    keys = keys_of(built_in_attributes, def.attributes);
    for (const attribute_def& each : def.attributes) {
        bases_.push_back(each.base);
    }
    // If the content has taken a name for something else, that attribute has no key, and so keeps
    // its base.
    std::vector<std::pair<std::uint32_t*, fixed>> unnamed;
    const auto add_attribute = [&](std::uint32_t& index, const std::string& key, fixed base) {
        if (std::count(keys.begin(), keys.end(), key) != 0 || find<resource_def>(key) != no_index) {
            unnamed.emplace_back(&index, base);
            return;
        }
        index = static_cast<std::uint32_t>(keys.size());
        add_key(keys, key);
        bases_.push_back(base);
    };
    add_attribute(healing_dealt_, "healing_dealt", 1);
    of_resources_ =
        std::vector<resource_attributes>(least(def.resources.size(), limits::resources));
    for (std::size_t i = 0; i < of_resources_.size(); ++i) {
        const resource_def& each = def.resources[i];
        add_attribute(of_resources_[i].maximum, concat({"max_", each.key}), each.maximum);
        add_attribute(of_resources_[i].regen, concat({each.key, "_regen"}), each.regen_per_s);
        add_attribute(of_resources_[i].gain, concat({each.key, "_gain"}), 1);
    }
    for (const auto& [index, base] : unnamed) {
        *index = built_in::attribute_count + static_cast<std::uint32_t>(bases_.size());
        bases_.push_back(base);
    }
    take_keys(catalogue_place<attribute_name>);

    list_actor_labels(def);
    list_values(def);
    parts_[catalogue_place<skill_label>] =
        labels_of(with_labels(keys_of({}, def.schools), def.skills), with_tags({}, def.skills));
    // A resource's label has the resource's index.
    keys = with_tags(keys_of({}, def.resources), def.resources);
    add_key(keys, "health");
    parts_[catalogue_place<resource_label>] =
        labels_of(std::move(keys), with_tags({}, def.resources));

    constant_keys_ = key_lookup{keys_of({}, def.constants)};
    for (const constant_def& each : def.constants) {
        constants_.push_back(each.value);
    }
}

WINDUP_RARE WINDUP_API label_set::label_set(const directory& labels, std::string_view key,
                                            const std::vector<std::string>& tags,
                                            std::uint32_t school)
    : indices_(tags.size() + 1), school_{school} {
    indices_[0] = labels.by_key.find(key);
    for (std::size_t i = 0; i < tags.size(); ++i) {
        indices_[i + 1] = labels.by_key.find(tags[i]);
    }
    for_each_wildcard(tags, [&](const std::string& label) {
        // A tag that is itself written with a star matches only those that have it.
        if (const std::uint32_t index = labels.by_key.find(label); index >= labels.written) {
            indices_.push_back(index);
        }
    });
}

WINDUP_API const effect* tables::find_lasting(std::uint64_t identity) const {
    const auto found =
        std::partition_point(lasting.begin(), lasting.end(),
                             [&](const effect* each) { return each->identity < identity; });
    return found != lasting.end() && (*found)->identity == identity ? *found : nullptr;
}

} // namespace windup::detail
