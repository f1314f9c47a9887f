#pragma once

#include <windup/detail/core/hints.hpp>

#include <utility>
#include <variant>

namespace windup::detail {

template <class Variant, class Visit, std::size_t... Index>
WINDUP_INLINE void visit_among(Variant& any, Visit& visit, std::index_sequence<Index...> /*all*/) {
    static_cast<void>(((any.index() == Index && (visit(*std::get_if<Index>(&any)), true)) || ...));
}

/// As std::visit, but with no table of functions, which is slow to compile and hinders inlining.
template <class Variant, class Visit>
WINDUP_INLINE void visit_held(Variant& any, Visit visit) {
    visit_among(any, visit, std::make_index_sequence<std::variant_size_v<Variant>>{});
}

} // namespace windup::detail
