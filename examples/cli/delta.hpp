#pragma once

// A list of changes to content, as a file, and how it is applied.

#include "document.hpp"

#include <set>

namespace windup::detail::program {

inline constexpr std::string_view delta_format = "1";

/// What tells an item of a list from the others: its sort, then also its plain members, then all.
inline json_value marks_of(const json_value& item, int thoroughness) {
    constexpr auto sorts = word_list("do", "on", "attribute", "skill", "status", "to");
    json_value marks{json_kind::object};
    for (const json_value& each : item.items) {
        if (std::count(sorts.begin(), sorts.end(), each.key) != 0 ||
            thoroughness > (each.items.empty() ? 0 : 1)) {
            marks.items.push_back(each);
        }
    }
    return marks;
}

/// What a change to an item of a list without keys relies on, so that it never lands on another.
inline json_value step_into(const json_value& list, std::size_t index) {
    json_value marks;
    for (int thoroughness = 0; thoroughness < 3; ++thoroughness) {
        marks = marks_of(list.items[index], thoroughness);
        if (!any_is(list.items, [&](const json_value& other) {
                return &other != &list.items[index] &&
                       is_same(marks, marks_of(other, thoroughness));
            })) {
            break;
        }
    }
    json_value step{json_kind::object};
    add_member(step, "item", {json_kind::number, {}, std::to_string(index + 1)});
    add_member(step, "of", {json_kind::number, {}, std::to_string(list.items.size())});
    if (!marks.items.empty()) {
        add_member(step, "with", std::move(marks));
    }
    return step;
}

/// A path's step is a name, or one made by `step_into`. With no `from` it adds, and with no `to`
/// it removes.
inline json_value change_of(const std::vector<json_value>& path, const json_value* from,
                            const json_value* to) {
    json_value made{json_kind::object};
    add_member(made, "path", {json_kind::list, {}, {}, path});
    if (from != nullptr) {
        add_member(made, "from", *from);
    }
    if (to != nullptr) {
        add_member(made, "to", *to);
    }
    return made;
}

inline json_value delta_of(std::vector<json_value> changes, bool clients_need_it) {
    json_value made{json_kind::object};
    add_member(made, "delta", {json_kind::number, {}, std::string{delta_format}});
    add_member(made, "clients_need_update",
               {json_kind::boolean, {}, clients_need_it ? "true" : "false"});
    add_member(made, "changes", {json_kind::list, {}, {}, std::move(changes)});
    return made;
}

/// Applies all of a delta or none of it.
class patcher {
public:
    static result<json_value> apply(const json_file& delta, json_value whole) {
        patcher self{delta.name, std::move(whole)};
        if (self.is_delta(delta.root)) {
            for (const json_value& each : delta.root.find("changes")->items) {
                self.line_ = each.line;
                self.plan(each);
            }
        }
        if (!self.faults_.empty()) {
            return self.faults_;
        }
        self.make_edits();
        return std::move(self.whole_);
    }

private:
    using places = std::vector<std::size_t>;

    patcher(std::string file, json_value whole)
        : file_{std::move(file)}, whole_{std::move(whole)} {}

    void fail(std::string cause) {
        faults_.push_back({file_, line_, where_, {}, std::move(cause)});
    }

    void refuse_other_keys(const json_value& object,
                           std::initializer_list<std::string_view> known) {
        for (const json_value& each : object.items) {
            if (std::count(known.begin(), known.end(), each.key) == 0) {
                fail(in_quotes(each.key) + " is not a known key" + suggestion(each.key, known));
            } else if (object.find(each.key) != &each) {
                fail(in_quotes(each.key) + " " + given_twice);
            }
        }
    }

    bool is_delta(const json_value& delta) {
        const json_value* changes = delta.find("changes");
        if (delta.find("delta") == nullptr) {
            fail("is not a delta; `windup diff OLD NEW --json` writes one");
        } else if (plain_number(delta.text_at("delta")) != plain_number(delta_format)) {
            fail(concat({"is a delta of format ", one_line(*delta.find("delta")),
                         ", but this release reads format ", delta_format}));
        } else if (changes == nullptr || changes->kind != json_kind::list) {
            fail(R"(must have a list of "changes")");
        } else {
            refuse_other_keys(delta, {"delta", "clients_need_update", "changes"});
        }
        return faults_.empty();
    }

    /// The list's size if it has no such item.
    std::size_t place_of(const json_value& parent, const places& at, const json_value& step) {
        if (step.kind == json_kind::text) {
            auto [known, is_new] = names_.try_emplace(at);
            if (is_new) {
                for (const auto& [name, place] : places_in(parent)) {
                    known->second.emplace(name, place);
                }
            }
            const auto found = known->second.find(step.text);
            return found == known->second.end() ? parent.items.size() : found->second;
        }
        const std::int64_t item = plain_number(step.text_at("item")).value_or(0).rounded();
        const bool fits = parent.kind == json_kind::list && item >= 1 &&
                          as_size(item) <= parent.items.size() &&
                          is_same(step, step_into(parent, as_size(item - 1)));
        return fits ? as_size(item - 1) : parent.items.size();
    }

    /// A part of the content that is not written counts as empty.
    void add_missing_part(const json_value& path) {
        const std::string& name = path.items[0].text;
        if (path.items.size() == 2 && whole_.find(name) == nullptr) {
            const bool is_map = name == "rules" || name == "constants";
            add_member(whole_, name, {is_map ? json_kind::object : json_kind::list});
            names_.erase(places{});
        }
    }

    void plan(const json_value& change) {
        const json_value* path = change.find("path");
        const json_value* from = change.find("from");
        const json_value* to = change.find("to");
        where_.clear();
        if (path == nullptr || path->kind != json_kind::list || path->items.empty() ||
            (from == nullptr && to == nullptr)) {
            fail(R"(a change must have a "path" in [ ], and a "from" or a "to")");
            return;
        }
        for (const json_value& step : path->items) {
            where_ += step.kind == json_kind::text ? (where_.empty() ? "" : ".") + step.text
                                                   : concat({" ", step.text_at("item")});
        }
        refuse_other_keys(change, {"path", "from", "to"});
        add_missing_part(*path);
        const json_value* present = &whole_;
        places at;
        for (const json_value& step : path->items) {
            const bool may_add = &step == &path->items.back() && step.kind == json_kind::text &&
                                 (present->kind == json_kind::object ||
                                  (present->kind == json_kind::list && at.size() == 1));
            const std::size_t place = place_of(*present, at, step);
            if (place == present->items.size() && !may_add) {
                fail("has changed since the delta was made: what holds it is gone or rearranged");
                return;
            }
            present = place == present->items.size() ? nullptr : &present->items[place];
            at.push_back(place);
        }
        if (agrees(present, from, to)) {
            file_edit(std::move(at), path->items.back().text, present == nullptr, to);
        }
    }

    bool agrees(const json_value* present, const json_value* from, const json_value* to) {
        const auto equal = [](const json_value* a, const json_value* b) {
            return a == nullptr || b == nullptr ? a == b : is_same(*a, *b);
        };
        const auto shown = [](const json_value* value) {
            const std::string text = value == nullptr ? "absent" : one_line(*value);
            return text.size() > 200 ? valid_text(text.substr(0, 200)) + "..." : text;
        };
        if (equal(present, from)) {
            return true;
        }
        fail(equal(present, to) ? "has this change already"
                                : concat({"has changed since the delta was made: it is ",
                                          shown(present), ", and was ", shown(from)}));
        return false;
    }

    void file_edit(places at, const std::string& name, bool is_new, const json_value* to) {
        const auto is_inside = [](const places& inner, const places& outer) {
            return inner.size() >= outer.size() &&
                   std::equal(outer.begin(), outer.end(), inner.begin());
        };
        at.back() = is_new ? added_++ : at.back();
        const auto next = edits_.lower_bound(at);
        if ((next != edits_.end() && is_inside(next->first, at)) ||
            (next != edits_.begin() && is_inside(at, std::prev(next)->first))) {
            fail("is changed twice");
            return;
        }
        edits_[at] = {name, is_new, to == nullptr ? std::nullopt : std::optional{*to}};
    }

    void make_edits() {
        const auto parent_of = [&](const places& at) -> std::vector<json_value>& {
            json_value* parent = &whole_;
            for (std::size_t i = 0; i + 1 < at.size(); ++i) {
                parent = &parent->items[at[i]];
            }
            return parent->items;
        };
        for (auto& [at, each] : edits_) {
            if (each.to) {
                std::vector<json_value>& items = parent_of(at);
                each.to->key = each.is_new ? each.name : items[at.back()].key;
                (each.is_new ? items.emplace_back() : items[at.back()]) = std::move(*each.to);
            }
        }
        // From the end, so that no removal moves what another names.
        for (auto each = edits_.rbegin(); each != edits_.rend(); ++each) {
            if (!each->second.to) {
                std::vector<json_value>& items = parent_of(each->first);
                items.erase(items.begin() + static_cast<std::ptrdiff_t>(each->first.back()));
            }
        }
    }

    struct edit {
        std::string name{};
        bool is_new = false;
        /// Nothing for a removal.
        std::optional<json_value> to{};
    };

    std::string file_;
    json_value whole_;
    /// The change that is being read.
    std::size_t line_ = 0;
    std::string where_;
    std::map<places, std::map<std::string, std::size_t, std::less<>>> names_;
    /// What is added has a place past any that exists, in the delta's order.
    std::map<places, edit> edits_;
    std::size_t added_ = SIZE_MAX / 2;
    std::vector<problem> faults_;
};

} // namespace windup::detail::program
