#pragma once

#include <windup/detail/content/value_type.hpp>

namespace windup::detail {

/// Hashes definitions by what they mean. A field at its default adds nothing, so a release that
/// adds a field keeps every hash. Nor does the order of a table or a map matter.
class fingerprint {
public:
    explicit fingerprint(bool for_client) : for_client_{for_client} {}

    [[nodiscard]] std::uint64_t of(any_value value,
                                   number_layout layout = number_layout::formula) const;

private:
    [[nodiscard]] std::uint64_t of_items(any_value list, number_layout layout) const;
    [[nodiscard]] std::uint64_t of_record(any_value record) const;

    bool for_client_;
};

} // namespace windup::detail
