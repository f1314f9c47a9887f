#pragma once

#include <windup/detail/content/effect_kinds.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/io/json_value.hpp>

namespace windup::detail {

/// Whether a file may give it as one word.
inline bool is_place(any_value value) {
    return value.type == type_of<place_def> || value.type == type_of<area_place>;
}

/// Reads definitions through their tables.
class json_reader {
public:
    json_reader(effect_kinds own, problem_log& log) : own_{own}, log_{log} {}

    /// Reads one object into any number of records. The keys in `others` are the caller's to read.
    void read_fields(const json_value& object, std::initializer_list<any_value> records,
                     std::initializer_list<std::string_view> others = {});

    void read_effect(const json_value& value, effect& into);

private:
    void read(const json_value& value, any_value into, const field& rule = {});
    void read_record(const json_value& value, any_value into);
    void read_ranks(const json_value& value, any_number& into, value_kind kind, const field& rule);
    void read_list(const json_value& value, any_value into, const field& rule);

    effect_kinds own_;
    problem_log& log_;
};

/// Checks the `format` of content or of an actor. Returns whether the rest is worth reading.
bool read_format(const json_value& root, problem_log& log);

} // namespace windup::detail
