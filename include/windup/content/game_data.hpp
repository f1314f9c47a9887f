#pragma once

#include <windup/content/fields.hpp>

namespace windup {

/// Whatever the game keeps with a definition. The rules never read it.
struct game_data {
    /// From a file, the value of `data` as strict JSON, with no spaces and its keys in order. Empty
    /// if there is none.
    std::string json{};
};

namespace detail {

void describe(type_tag<game_data> /*type*/, auto visit) {
    visit(field{"json"}, &game_data::json);
}

/// The fields that are there for the game alone.
template <class Def>
void describe_for_game(auto visit) {
    visit(field{"description"}, &Def::description);
    visit(field{"data"}, &Def::data);
}

} // namespace detail
} // namespace windup
