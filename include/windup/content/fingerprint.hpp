#pragma once

#include <windup/content/content_def.hpp>

namespace windup::detail {

/// Hashes definitions by what they mean. A field at its default adds nothing, so a release that
/// adds a field keeps every hash. Nor does the order of a table or a map matter.
class fingerprint {
public:
    explicit fingerprint(bool for_client) : for_client_{for_client} {}

    template <described Def>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const Def& def) const {
        const Def defaults{};
        std::uint64_t total = 0;
        describe(type_tag<Def>{}, [&](const field& rule, auto member) {
            total += of_field(rule, def.*member, defaults.*member);
        });
        return total;
    }

    template <std::same_as<effect> Effect>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const Effect& item) const {
        std::uint64_t total = of(item.terms);
        visit_held(item.what,
                   [&](const auto& action) { total += named(action.keyword, this->of(action)); });
        return total;
    }

    [[nodiscard]] WINDUP_RARE std::uint64_t of(const own_effect& action) const {
        return action.body->hash(for_client_);
    }

    /// Spaces in its text mean nothing.
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const formula& amount) const {
        if (amount.text() == nullptr) {
            return of(amount.ranks());
        }
        std::string text = *amount.text();
        std::erase(text, ' ');
        return of(text);
    }

    template <class Value>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const by_rank<Value>& values) const {
        std::uint64_t total = of(values.at(1));
        for (std::int32_t rank = 2; rank <= values.size(); ++rank) {
            total = hasher{}.add(total, values.at(rank)).value();
        }
        return total;
    }

    template <class Item>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const std::vector<Item>& items) const {
        constexpr bool ordered = !map_entry<Item> && noun_of<Item>().empty();
        std::uint64_t total = 0;
        for (const Item& item : items) {
            total = ordered ? hasher{}.add(total, of(item)).value() : total + scramble(of(item));
        }
        return total;
    }

    template <class Inner>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const std::optional<Inner>& item) const {
        return item ? hasher{}.add(of(*item)).value() : 0;
    }

    template <class Value>
    [[nodiscard]] WINDUP_RARE std::uint64_t of(const Value& value) const {
        if constexpr (map_entry<Value>) {
            return hasher{}.add(of(value.key), of(value.value)).value();
        } else if constexpr (is_reference<Value>) {
            return of(value.key());
        } else {
            return hasher{}.add(value).value();
        }
    }

private:
    WINDUP_RARE static std::uint64_t named(std::string_view name, std::uint64_t value) {
        return hasher{}.add(name, value).value();
    }

    template <class Value>
    [[nodiscard]] WINDUP_RARE std::uint64_t of_field(const field& rule, const Value& given,
                                                     const Value& usual) const {
        const std::uint64_t value = of(given);
        return (for_client_ && rule.server_only) || value == of(usual) ? 0
                                                                       : named(rule.name, value);
    }

    bool for_client_;
};

} // namespace windup::detail
