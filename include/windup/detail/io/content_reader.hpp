#pragma once

#include <windup/content/content.hpp>
#include <windup/detail/io/json_problems.hpp>
#include <windup/detail/io/json_reader.hpp>
#include <windup/detail/io/json_values.hpp>

#include <charconv>

namespace windup::detail {

/// Joins any number of objects into one content, and traces each fault back to the one that has it.
class content_reader {
public:
    explicit content_reader(effect_kinds own) : own_{own} {}

    /// The file must outlast this.
    WINDUP_RARE void add(const json_file& file, const json_value& root) {
        problem_log log;
        source& added = sources_.emplace_back(source{&file, &root});
        content_def part;
        part.rules = whole_.rules;
        if (expect(root, json_kind::object, "an object in { }", log) && read_format(root, log)) {
            json_reader{own_, log}.read_fields(root, {any_of(part)}, {"format", "$schema"});
            claim_settings(root, log);
            join_numbers("constants", part.constants, whole_.constants, root, log);
            join_numbers("globals", part.globals, whole_.globals, root, log);
            whole_.tags.insert(whole_.tags.end(), part.tags.begin(), part.tags.end());
        }
        added.unread = log.take();
        describe(type_tag<content_def>{},
                 [&]<class Part>(const field& rule, Part content_def::*member) {
                     if constexpr (kind_of<Part> == value_kind::table) {
                         append(rule.name, part.*member, whole_.*member);
                     }
                 });
        whole_.rules = std::move(part.rules);
        if (part.progression) {
            whole_.progression = std::move(part.progression);
        }
    }

    /// Does nothing unless there is a constant of that name.
    void override_constant(const constant_def& given) {
        for (constant_def& each : whole_.constants) {
            each.value = each.key == given.key ? given.value : each.value;
        }
    }

    /// At least one has been added.
    WINDUP_RARE result<content> finish() && {
        result<content> compiled = compile(std::move(whole_));
        for (const problem& fault : compiled.problems()) {
            trace(fault);
        }
        std::vector<problem> faults;
        for (source& each : sources_) {
            for (problem& fault : merge_problems(*each.file, *each.root, std::move(each.unread),
                                                 std::move(each.invalid))) {
                faults.push_back(std::move(fault));
            }
        }
        if (!faults.empty()) {
            return faults;
        }
        return compiled;
    }

private:
    struct source {
        const json_file* file;
        const json_value* root;
        std::vector<problem> unread{};
        std::vector<problem> invalid{};
    };

    /// Where a definition was written.
    struct entry {
        std::size_t source = 0;
        std::size_t index = 0;
        /// The sources that first gave its key and its id.
        std::size_t key_from = 0;
        std::size_t id_from = 0;
    };

    /// The source that first made this claim, which may be the latest one.
    std::size_t claim(const std::string& name) {
        return claims_.try_emplace(name, sources_.size() - 1).first->second;
    }

    /// Returns whether the latest source is the first to give that setting.
    WINDUP_RARE bool claim_setting(const std::string& path, const json_value& value,
                                   problem_log& log) {
        const std::size_t first = claim(path);
        if (first != sources_.size() - 1) {
            const auto inside = log.enter(path);
            log.add("is also in " + sources_[first].file->name + "; keep one", value.line);
        }
        return first == sources_.size() - 1;
    }

    template <class Def>
    WINDUP_RARE void join_numbers(const std::string& key, std::vector<Def>& part,
                                  std::vector<Def>& whole, const json_value& root,
                                  problem_log& log) {
        for (Def& each : part) {
            if (claim_setting(key + "." + each.key, *root.find(key), log)) {
                whole.push_back(std::move(each));
            }
        }
    }

    WINDUP_RARE void claim_settings(const json_value& root, problem_log& log) {
        if (const json_value* curve = root.find("progression")) {
            claim_setting("progression", *curve, log);
        }
        if (const json_value* rules = root.find("rules");
            rules != nullptr && rules->kind == json_kind::object) {
            for (const json_value& rule : rules->items) {
                claim_setting(std::string{"rules."}.append(rule.key), rule, log);
            }
        }
    }

    WINDUP_RARE void enter(std::string_view table, std::size_t index, const std::string& key,
                           std::uint32_t id) {
        const std::string name{table};
        tables_[name].push_back({sources_.size() - 1, index, claim(name + " key " + key),
                                 claim(name + " id " + std::to_string(id))});
    }

    template <class Def>
    WINDUP_RARE void append(std::string_view table, std::vector<Def>& part,
                            std::vector<Def>& whole) {
        for (std::size_t i = 0; i < part.size(); ++i) {
            if constexpr (requires { part[i].id; }) {
                enter(table, i, part[i].key, part[i].id.value);
            } else {
                enter(table, i, part[i].key, 0);
            }
            whole.emplace_back() = std::move(part[i]);
        }
    }

    /// Its path is into the whole content. A fault of the whole goes to the first source.
    WINDUP_RARE void trace(problem fault) {
        const std::size_t open = fault.path.find_first_of(".[");
        const auto table = tables_.find(fault.path.substr(0, open));
        if (table == tables_.end() || open == std::string::npos) {
            const auto owner = claims_.find(nearest_path(
                fault.path, [&](std::string_view path) { return claims_.contains(path); }));
            sources_[owner == claims_.end() ? 0 : owner->second].invalid.push_back(
                std::move(fault));
            return;
        }
        std::size_t index = 0;
        const char* const close =
            std::from_chars(&fault.path[open + 1], fault.path.data() + fault.path.size(), index)
                .ptr;
        const entry& written = table->second[index];
        const std::string rest{close};
        const std::size_t first = rest == "].key"  ? written.key_from
                                  : rest == "].id" ? written.id_from
                                                   : written.source;
        if (first != written.source && fault.cause.find("is repeated") != std::string::npos) {
            fault.cause += ", in " + sources_[first].file->name;
        }
        fault.path = table->first + "[" + std::to_string(written.index) + rest;
        sources_[written.source].invalid.push_back(std::move(fault));
    }

    effect_kinds own_;
    content_def whole_;
    std::vector<source> sources_;
    std::map<std::string, std::vector<entry>> tables_;
    std::map<std::string, std::size_t, std::less<>> claims_;
};

} // namespace windup::detail
