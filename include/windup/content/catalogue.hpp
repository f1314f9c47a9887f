#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/lookup.hpp>

#include <tuple>

namespace windup::detail {

/// The keys and ids of one kind of definition. Indices follow the order of the file.
template <class Def>
struct directory {
    key_lookup by_key{};
    id_lookup by_id{};

    directory() = default;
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

/// Every name that a definition can refer to.
class catalogue {
public:
    catalogue() = default;
    explicit catalogue(const content_def& def) : parts_{def.resources, def.skills} {}

    template <class Def>
    [[nodiscard]] const directory<Def>& of() const {
        return std::get<directory<Def>>(parts_);
    }

private:
    std::tuple<directory<resource_def>, directory<skill_def>> parts_;
};

} // namespace windup::detail
