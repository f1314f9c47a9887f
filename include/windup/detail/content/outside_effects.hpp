#pragma once

#include <windup/detail/content/fields.hpp>

#include <cstdint>

// For effects that are not part of the content, such as those that a game gives from its code.

namespace windup {

struct effect;

namespace detail {

class problem_log;
struct tables;

/// Resolves the effect's references, and returns whether it is valid. `scratch` is empty before
/// and after. Once it has grown, only formula text and a game's own effects allocate.
bool validate_effect(const tables& known, problem_log& scratch, effect& given,
                     formula_setting setting = formula_setting::any_effect);

/// The same for two effects that mean the same.
std::uint64_t hash_of(const effect& given);

} // namespace detail
} // namespace windup
