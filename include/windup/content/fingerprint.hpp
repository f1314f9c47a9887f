#pragma once

#include <windup/content/value_type.hpp>

namespace windup::detail {

/// Hashes definitions by what they mean. A field at its default adds nothing, so a release that
/// adds a field keeps every hash. Nor does the order of a table or a map matter.
class fingerprint {
public:
    explicit fingerprint(bool for_client) : for_client_{for_client} {}

    template <class Value>
    [[nodiscard]] std::uint64_t of(const Value& value) const {
        return of_any({type_of<Value>, &value});
    }
    [[nodiscard]] std::uint64_t of_any(any_value value) const;

private:
    [[nodiscard]] std::uint64_t of_items(any_value list) const;
    [[nodiscard]] std::uint64_t of_record(any_value record) const;
    [[nodiscard]] std::uint64_t of_effect(const effect& item) const;

    bool for_client_;
};

} // namespace windup::detail
