#pragma once

#include "change_words.hpp"
#include "delta.hpp"

namespace windup::detail::program {

/// What differs between two contents: as the changes of a delta, and in words. The words also tell
/// what a changed constant does to each definition that uses it.
class content_diff {
public:
    std::vector<json_value> changes;
    std::vector<std::string> lines;

    content_diff(const written_content& before, const written_content& after)
        : before_{before}, after_{after} {
        compare_constants();
        const any_value old_def{type_of<content_def>, &before.compiled.def()};
        const any_value new_def{type_of<content_def>, &after.compiled.def()};
        const auto compare_part = [&](const field& rule, any_value now) {
            const std::string name{rule.name};
            const versions part{{before.whole.find(name), member_of(old_def, name)},
                                {after.whole.find(name), now}};
            path_ = {name_step(name)};
            subject_ = name;
            if (now.type->kind == value_kind::table) {
                compare_tables(part);
            } else if (name == "rules") {
                compare_members({{or_empty(part.old.written), part.old.compiled},
                                 {or_empty(part.now.written), now}},
                                "");
            } else if (name != "constants") {
                compare(part, name, "");
            }
        };
        new_def.type->fields(new_def.at, field_visitor{compare_part});
    }

    /// Adds the words for what differs between two scenarios outside their content, which no delta
    /// holds. Returns whether anything does.
    bool add_fights(const json_value& old, const json_value& now) {
        const std::size_t said = lines.size();
        const std::size_t recorded = changes.size();
        changed_constants_.clear();
        subject_ = "scenario";
        compare_members({{&old}, {&now}}, "");
        changes.resize(recorded);
        return lines.size() != said;
    }

private:
    struct versions {
        written_part old;
        written_part now;
    };

    static json_value name_step(std::string_view name) {
        return {json_kind::text, {}, std::string{name}};
    }

    static const json_value* or_empty(const json_value* part) {
        static const json_value empty{json_kind::object};
        return part == nullptr ? &empty : part;
    }

    /// Calls `visit(name, old, now)` for each name that either has, with null where it is absent.
    template <class Visit>
    static void pair_up(const json_value& old, const json_value& now, Visit visit) {
        const auto old_places = places_in(old);
        const auto new_places = places_in(now);
        for (const json_value& each : old.items) {
            const auto found = new_places.find(name_in(old, each));
            visit(name_in(old, each), &each,
                  found == new_places.end() ? nullptr : &now.items[found->second]);
        }
        for (const json_value& each : now.items) {
            if (!old_places.contains(name_in(now, each))) {
                visit(name_in(now, each), nullptr, &each);
            }
        }
    }

    void say(const std::string& label, const std::string& what) {
        lines.push_back(concat({subject_, ": ", label, label.empty() ? "" : " ", what}));
    }

    void record(const versions& part) {
        changes.push_back(change_of(path_, part.old.written, part.now.written));
    }

    [[nodiscard]] static std::string constant_text(const written_content& of, std::string_view name,
                                                   unit measure = unit::none) {
        return amount_text(*detail::tables_of(of.compiled).names.constant(name), measure);
    }

    void compare_constants() {
        const auto compare_one = [&](std::string_view name, const json_value* old,
                                     const json_value* now) {
            if (old != nullptr && now != nullptr &&
                constant_text(before_, name) == constant_text(after_, name)) {
                return;
            }
            path_ = {name_step("constants"), name_step(name)};
            subject_ = concat({"constant ", name});
            record({{old}, {now}});
            if (old != nullptr && now != nullptr) {
                changed_constants_.insert(name);
            }
            say("", old == nullptr ? "added, as " + constant_text(after_, name)
                    : now == nullptr
                        ? "removed"
                        : constant_text(before_, name) + " to " + constant_text(after_, name));
        };
        pair_up(*or_empty(before_.whole.find("constants")),
                *or_empty(after_.whole.find("constants")), compare_one);
    }

    static written_part definition(const written_content& of, any_value table,
                                   const json_value* def) {
        if (def == nullptr) {
            return {};
        }
        const key_lookup& keys = detail::tables_of(of.compiled).names.at(table.type->place).by_key;
        return {def, table[keys.find(def->text_at("key"))]};
    }

    /// A definition whose key is gone is renamed if a new key has its id.
    void compare_tables(const versions& table) {
        const json_value& old_table = *or_empty(table.old.written);
        const json_value& new_table = *or_empty(table.now.written);
        const auto id_of = [](const json_value* def) { return plain_number(def->text_at("id")); };
        std::map<std::optional<fixed>, const json_value*> unmatched;
        pair_up(old_table, new_table,
                [&](std::string_view, const json_value* old, const json_value* now) {
                    if (old == nullptr && id_of(now)) {
                        unmatched[id_of(now)] = now;
                    }
                });
        const std::string_view noun = table.now.compiled.type->noun;
        const json_value table_step = path_[0];
        pair_up(
            old_table, new_table,
            [&](std::string_view key, const json_value* old, const json_value* now) {
                if (now == nullptr && unmatched.contains(id_of(old))) {
                    now = unmatched.extract(id_of(old)).mapped();
                } else if (old == nullptr && id_of(now) && !unmatched.contains(id_of(now))) {
                    return;
                }
                path_ = {table_step, name_step(key)};
                subject_ = noun == skill_def::noun ? std::string{key} : concat({noun, " ", key});
                compare({definition(before_, table.old.compiled, old),
                         definition(after_, table.now.compiled, now)},
                        "", "");
            });
    }

    static std::string joined(const std::string& label, const std::string& more) {
        return label + (label.empty() || more.empty() ? "" : " ") + more;
    }

    void compare_members(const versions& object, const std::string& label) {
        pair_up(*object.old.written, *object.now.written,
                [&](std::string_view key, const json_value* old, const json_value* now) {
                    const versions member{object.old.member(old, key), object.now.member(now, key)};
                    path_.push_back(name_step(key));
                    // As `mana cost`.
                    const std::size_t last = label.rfind(' ') + 1;
                    compare(member, key,
                            object.now.is(value_kind::map)
                                ? concat({label.substr(0, last), key, " ",
                                          singular(label.substr(last))})
                                : joined(label, words_for(key)));
                    path_.pop_back();
                });
    }

    /// What sort of thing an item of a list is. Empty for a hit.
    static std::string_view sort_of(const json_value& item) {
        for (const char* const key : {"do", "on", "attribute", "skill", "name"}) {
            if (const json_value* mark = item.find(key)) {
                return mark->text;
            }
        }
        return {};
    }

    /// As `damage`, `hit 2` or `speed modifier`. It has a number if it needs one.
    static std::string item_label(const std::string& label, const json_value& list,
                                  std::size_t index) {
        const std::string_view sort = sort_of(list.items[index]);
        const auto count_to = [&](std::size_t end) {
            return std::count_if(list.items.begin(),
                                 list.items.begin() + static_cast<std::ptrdiff_t>(end),
                                 [&](const json_value& each) { return sort_of(each) == sort; });
        };
        const std::string number =
            count_to(list.items.size()) > 1 ? std::to_string(count_to(index + 1)) : "";
        if (list.items[index].find("do") == nullptr) {
            const std::size_t last = label.rfind(' ') + 1;
            return joined(label.substr(0, last) +
                              joined(std::string{sort}, singular(label.substr(last))),
                          number);
        }
        std::string outer = label.substr(0, label.size() - (label.ends_with("effects") ? 7 : 0));
        outer.erase(outer.find_last_not_of(' ') + 1);
        return joined(joined(outer == "hit" ? "" : outer, words_for(sort)), number);
    }

    /// For each old item, its place in the new list or else `SIZE_MAX`: one that is the same, or
    /// else one of its sort.
    static std::vector<std::size_t> pair_items(const json_value& old, const json_value& now) {
        std::vector<std::size_t> places(old.items.size(), SIZE_MAX);
        std::vector<bool> is_taken(now.items.size());
        const auto pair_by = [&](auto fits) {
            for (std::size_t i = 0; i < places.size(); ++i) {
                for (std::size_t j = 0; places[i] == SIZE_MAX && j < is_taken.size(); ++j) {
                    if (!is_taken[j] && fits(i, j)) {
                        is_taken[places[i] = j] = true;
                    }
                }
            }
        };
        pair_by([&](std::size_t i, std::size_t j) {
            return i == j && is_same(old.items[i], now.items[j]);
        });
        pair_by([&](std::size_t i, std::size_t j) { return is_same(old.items[i], now.items[j]); });
        pair_by([&](std::size_t i, std::size_t j) {
            return sort_of(old.items[i]) == sort_of(now.items[j]);
        });
        return places;
    }

    /// In a delta, a list that has gained, lost or moved an item is replaced whole.
    void compare_lists(const versions& list, const std::string& label) {
        const json_value& old = *or_empty(list.old.written);
        const json_value& now = *or_empty(list.now.written);
        const std::vector<std::size_t> places = pair_items(old, now);
        const std::size_t recorded = changes.size();
        std::vector<std::size_t> kept;
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] == SIZE_MAX) {
                say(label, "lose " + one_line(old.items[i]));
                continue;
            }
            kept.push_back(places[i]);
            path_.push_back(step_into(old, i));
            compare({list.old.item(i), list.now.item(places[i])}, "", item_label(label, old, i));
            path_.pop_back();
        }
        for (std::size_t i = 0; i < now.items.size(); ++i) {
            if (std::count(kept.begin(), kept.end(), i) == 0) {
                say(label, "gain " + one_line(now.items[i]));
            }
        }
        const bool is_in_order = std::is_sorted(kept.begin(), kept.end());
        if (!is_in_order) {
            say(label, "are in another order");
        }
        if (!is_in_order || kept.size() != old.items.size() || kept.size() != now.items.size()) {
            changes.resize(recorded);
            record(list);
        }
    }

    /// For text that is the same in both.
    void follow_constants(const versions& part, unit measure, const std::string& label) {
        const value_type* type = part.now.compiled.type;
        if (type != nullptr && !is_amount(counted_kind(part.now.compiled))) {
            return;
        }
        const std::string& text = part.now.written->text;
        const std::vector<std::string_view> names = names_in(text);
        const std::string_view* changed = first_where(
            names, [&](std::string_view name) { return changed_constants_.contains(name); });
        if (changed != nullptr &&
            trimmed(text).size() <= changed->size() + (text[0] == '\'' ? 2 : 0)) {
            say(label, concat({constant_text(before_, *changed, measure), " to ",
                               constant_text(after_, *changed, measure), ", by ", *changed}));
        } else if (changed != nullptr) {
            say(label, concat({json_text(text), " changes with ", *changed}));
        }
    }

    /// Whether one only spells out the default that the other leaves out.
    static bool spells_out_default(const versions& part) {
        const json_value* given = part.old.written == nullptr ? part.now.written : part.old.written;
        const value_type* type = part.now.compiled.type;
        return (part.old.written == nullptr || part.now.written == nullptr) && type != nullptr &&
               type == part.old.compiled.type && given->items.empty() &&
               (given->kind != json_kind::text || part.now.is(value_kind::keyword)) &&
               fingerprint{false}.of(part.old.compiled) == fingerprint{false}.of(part.now.compiled);
    }

    void compare(const versions& part, std::string_view key, const std::string& label) {
        const json_value* old = part.old.written;
        const json_value* now = part.now.written;
        const auto is = [](const json_value* value, json_kind kind) {
            return value != nullptr && value->kind == kind;
        };
        const auto has_objects = [&](const json_value* value) {
            return is(value, json_kind::list) && !value->items.empty() &&
                   value->items[0].kind == json_kind::object;
        };
        const bool are_same = old == nullptr || now == nullptr ? old == now : is_same(*old, *now);
        const unit measure = unit_of(key, (now == nullptr ? part.old : part.now).compiled);
        if (are_same ? old == nullptr || changed_constants_.empty() || key == "data"
                     : spells_out_default(part)) {
            return;
        }
        if (key != "data" && is(old, json_kind::object) && is(now, json_kind::object)) {
            compare_members(part, label);
        } else if (key != "data" && (has_objects(old) || has_objects(now))) {
            compare_lists(part, label);
        } else if (are_same) {
            if (is(now, json_kind::text)) {
                follow_constants(part, measure, label);
            }
        } else {
            record(part);
            say(label, label.empty() ? (old == nullptr ? "added" : "removed")
                                     : value_text(part.old, measure) + " to " +
                                           value_text(part.now, measure) +
                                           (key == "id" ? ", so saves will not find it" : ""));
        }
    }

    const written_content& before_;
    const written_content& after_;
    std::set<std::string_view> changed_constants_;
    /// Where the walk is, for a delta and for people.
    std::vector<json_value> path_;
    std::string subject_;
};

} // namespace windup::detail::program
