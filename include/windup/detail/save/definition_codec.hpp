#pragma once

// How definitions become bytes, through their tables.

#include <windup/detail/content/number_body.hpp>
#include <windup/detail/save/codec.hpp>

namespace windup::detail {

/// A writer changes nothing, so it may be given what is const.
template <class Archive>
class definition_coder {
public:
    explicit definition_coder(Archive& archive) : archive_{archive} {}

    WINDUP_RARE void code_any(any_value value, const field& rule = {}) {
        switch (value.type->kind) {
        case value_kind::colour:
            return code_as<colour>(value, [this](colour& shade) {
                code_all(archive_, shade.red, shade.green, shade.blue, shade.alpha);
            });
        case value_kind::position:
            return code_as<position>(value, [this](position& at) { code(archive_, at); });
        case value_kind::direction:
            return code_as<direction>(value, [this](direction& way) { code(archive_, way); });
        case value_kind::text:
        case value_kind::reference:
            return code_as<std::string>(any_of(text_in(value)),
                                        [this](std::string& text) { code(archive_, text); });
        case value_kind::number:
            return code_number(value.edit<any_number>(), value.type->item->kind, rule.layout);
        case value_kind::effect:
            return code_effect(value.edit<effect>());
        case value_kind::optional:
            if (rule.was_plain || bounded(archive_, value.size() != 0, 0, 1)) {
                refill(value, 1);
                code_any(value[0], rule);
            }
            return;
        case value_kind::list:
        case value_kind::map:
        case value_kind::table:
            return code_items(value);
        case value_kind::record:
            return code_record(value);
        default:
            const std::int64_t count =
                code_count(count_in(value), value.type->kind, value.type->words.size());
            if constexpr (Archive::reads) {
                set_count(value, count);
            }
        }
    }

private:
    template <class T, class Code>
    static void code_as(any_value value, Code code_copy) {
        T copy = value.as<T>();
        code_copy(copy);
        if constexpr (Archive::reads) {
            value.edit<T>() = std::move(copy);
        }
    }

    static void refill([[maybe_unused]] any_value list, [[maybe_unused]] std::size_t count) {
        if constexpr (Archive::reads) {
            list.refill(count);
        }
    }

    WINDUP_RARE std::int64_t code_count(std::int64_t count, value_kind kind,
                                        std::size_t words = 0) {
        switch (kind) {
        case value_kind::actor:
        case value_kind::unsigned_whole:
            return static_cast<std::int64_t>(archive_.bits(static_cast<std::uint64_t>(count)));
        case value_kind::boolean:
            return bounded(archive_, count, 0, 1);
        case value_kind::keyword:
            return bounded(archive_, count, 0, static_cast<std::int64_t>(words) - 1);
        case value_kind::id:
            return bounded(archive_, count, 0, UINT32_MAX);
        case value_kind::whole:
        case value_kind::length:
            return bounded(archive_, count, kind == value_kind::whole ? INT32_MIN : -INT32_MAX,
                           INT32_MAX);
        case value_kind::time:
            return bounded(archive_, count, -INT64_MAX / 2, INT64_MAX / 2);
        default:
            return bounded(archive_, count, -INT64_MAX, INT64_MAX);
        }
    }

    /// Each count is multiplied by `unit` in the file.
    WINDUP_RARE any_number code_ranks(const any_number& value, std::int32_t ranks, value_kind kind,
                                      std::int64_t unit = 1) {
        std::vector<std::int64_t> counts;
        for (std::int32_t rank = 1; rank <= ranks; ++rank) {
            counts.push_back(saturating_product(value.count_at(rank), unit));
        }
        code_list(archive_, counts, SIZE_MAX,
                  [&](std::int64_t& count) { count = mul_div(code_count(count, kind), 1, unit); });
        return any_number{counts};
    }

    /// Any text, and then a list in that kind.
    WINDUP_RARE any_number code_formula(const any_number& value, value_kind kind,
                                        std::int64_t unit = 1) {
        std::optional<std::string> text =
            value.text() == nullptr ? std::nullopt : std::optional{*value.text()};
        code(archive_, text);
        const any_number ranks =
            text ? code_ranks({}, 1, kind) : code_ranks(value, value.size(), kind, unit);
        return text ? any_number{*text} : ranks;
    }

    static bool is_in_table(const any_number& value, number_layout layout) {
        return value.text() != nullptr || (layout == number_layout::value && value.size() > 1);
    }

    WINDUP_RARE void code_number(any_number& value, value_kind kind, number_layout layout) {
        const any_number read =
            layout == number_layout::formula ? code_formula(value, kind)
            : layout == number_layout::list
                ? code_ranks(value, is_in_table(value, layout) ? 1 : value.size(), kind)
                : any_number{code_count(value.count_at(1), kind)};
        if constexpr (Archive::reads) {
            value = read;
        }
    }

    WINDUP_RARE void code_items(any_value list) {
        code_length(archive_, list.size(), list.type->item->bytes, SIZE_MAX, [&](std::size_t size) {
            refill(list, size);
            for (std::size_t i = 0; i < size && !archive_.failed(); ++i) {
                if (list.type->kind == value_kind::map) {
                    code_any(list[i].key());
                    code_any(list[i].value(), value_rule(list[i]));
                } else {
                    code_any(list[i]);
                }
            }
        });
    }

    WINDUP_RARE void code_effect(effect& item) {
        // A game's own effect may have the keyword of one that a later release has built in.
        constexpr std::string_view own_mark = "own ";
        std::string keyword = concat({std::holds_alternative<own_effect>(item.what) ? own_mark : "",
                                      action_of(item).keyword});
        code(archive_, keyword);
        const effect_kind* kind =
            keyword.starts_with(own_mark)
                ? find_kind(archive_.own_effects, std::string_view{keyword}.substr(own_mark.size()))
                : find_kind(built_in_effects(), keyword);
        archive_.require(kind != nullptr, unknown_effect);
        if (kind != nullptr) {
            code_record(Archive::reads ? any_value{kind->type, kind->reset(item)}
                                       : action_of(item).value);
            code_record(any_of(item.terms));
        }
    }

    /// Each field after a hash of its name, and then a 0. Every format has these.
    WINDUP_RARE void code_record(any_value record) {
        if constexpr (Archive::reads) {
            for (std::uint64_t tag = archive_.bits(0); tag != 0; tag = archive_.bits(0)) {
                archive_.require(read_field(record, tag), unknown_field);
            }
        } else {
            for_each_stored_field(record, [this](const field& rule, any_value value) {
                if (!rule.was_plain || value.size() != 0) {
                    archive_.bits(number_for(rule.name));
                    code_any(value, rule);
                }
            });
            write_table(record);
            archive_.bits(0);
        }
    }

    /// Returns whether the tag is known.
    WINDUP_RARE bool read_field(any_value record, std::uint64_t tag) {
        bool is_known = false;
        for_each_stored_field(record, [&](const field& rule, any_value value) {
            if (!is_known && number_for(rule.name) == tag) {
                is_known = true;
                code_any(value, rule);
            }
        });
        if (!is_known && tag == number_for(number_table_key)) {
            code_length(archive_, 0, 0, SIZE_MAX, [&](std::size_t size) {
                for (std::size_t i = 0; i < size && !archive_.failed(); ++i) {
                    read_table_entry(record);
                }
            });
            return true;
        }
        if (!is_known &&
            is_retired(record, [tag](std::string_view key) { return number_for(key) == tag; })) {
            bounded(archive_, false, 0, 1);
            return true;
        }
        return is_known;
    }

    WINDUP_RARE void read_table_entry(any_value record) {
        std::string key;
        code(archive_, key);
        bool is_known = false;
        for_each_tabled_number(record, [&](const field& rule, any_value value) {
            if (!is_known && rule.name == key) {
                is_known = true;
                if (number_in(value) == nullptr) {
                    value.refill(1);
                }
                const value_kind kind = counted_kind(value);
                any_number& number = *number_in(value) =
                    code_formula({}, value_kind::decimal, unit_of(kind));
                for (std::int32_t rank = 1; rank <= number.size(); ++rank) {
                    archive_.require(kind == value_kind::time || kind == value_kind::decimal ||
                                         fits_32_bits(number.count_at(rank)),
                                     "a number is out of range");
                }
            }
        });
        archive_.require(is_known, unknown_field);
    }

    WINDUP_RARE void write_table(any_value record) {
        const auto for_each_entry = [record](auto visit) {
            for_each_tabled_number(record, [&](const field& rule, any_value value) {
                if (const any_number* number = number_in(value);
                    number != nullptr && is_in_table(*number, rule.layout)) {
                    visit(std::string{rule.name}, *number, unit_of(counted_kind(value)));
                }
            });
        };
        std::size_t count = 0;
        for_each_entry([&](auto&&... /*entry*/) { ++count; });
        if (count != 0) {
            archive_.bits(number_for(number_table_key));
            archive_.count(count);
            for_each_entry([this](std::string key, const any_number& number, std::int64_t unit) {
                code(archive_, key);
                code_formula(number, value_kind::decimal, unit);
            });
        }
    }

    Archive& archive_;
};

WINDUP_API void code_definition(byte_reader& archive, any_value value) {
    definition_coder{archive}.code_any(value);
}

WINDUP_API void code_definition(byte_writer& archive, any_value value) {
    definition_coder{archive}.code_any(value);
}

/// It is seldom measured.
WINDUP_API void code_definition(byte_counter& archive, any_value value) {
    byte_writer writer;
    code_definition(writer, value);
    archive.size += writer.written.size();
}

} // namespace windup::detail
