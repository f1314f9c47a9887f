#include "objects.hpp"

#include <windup/detail/content/tables.hpp>
#include <windup/detail/io/content_sources.hpp>
#include <windup/io/json.hpp>

namespace windup::c {

struct files_object : object {
    static constexpr std::string_view noun = "the list of files";

    std::vector<std::filesystem::path> paths;
    /// Each name, with its bytes.
    std::vector<std::pair<std::string, std::string>> texts;
    std::vector<problem> problems;

    files_object() : object{noun} {}
};

template <>
struct named_by<windup_files> {
    using type = files_object;
};

namespace {

std::filesystem::path to_path(const char* text) {
    const std::string_view letters = to_text(text, "path");
    return std::u8string{letters.begin(), letters.end()};
}

std::unique_ptr<content_object> content_from(const result<content>& compiled) {
    if (!compiled) {
        reject(compiled.problems());
    }
    return std::make_unique<content_object>(*compiled);
}

template <class Id, class Def>
windup_result find_id(const char* name, windup_content handle, const char* key, Id* found,
                      const char* noun, const Def* (content::*find)(std::string_view) const) {
    return call(name, handle, [&](const content_object& self) {
        Id& id = cleared(found);
        id = {look_up(noun, key, [&](std::string_view text) {
                  return (self.content.*find)(text);
              })->id.value};
    });
}

template <class Id>
const auto& definition(const content_object& self, Id id, const char* noun) {
    const auto* found = self.content.find(from_c(id));
    if (found == nullptr) {
        explain_missing(noun, std::to_string(id.value));
    }
    return *found;
}

template <class Def>
windup_info info_of(const Def& def) {
    return {.key = def.key.c_str(),
            .name = detail::name_of(def).c_str(),
            .description = def.description.c_str(),
            .data = def.data.json.c_str()};
}

} // namespace

WINDUP_C_API windup_result windup_files_create(windup_files* made) {
    return create(__func__, made, [] { return std::make_unique<files_object>(); });
}

WINDUP_C_API windup_result windup_files_destroy(windup_files files) {
    return destroy(__func__, files);
}

WINDUP_C_API windup_result windup_files_add_path(windup_files files, const char* path) {
    return call(__func__, files, [&](files_object& self) { self.paths.push_back(to_path(path)); });
}

WINDUP_C_API windup_result windup_files_add(windup_files files, const char* name,
                                            const uint8_t* bytes, size_t count) {
    return call(__func__, files, [&](files_object& self) {
        self.texts.emplace_back(to_text(name, "name"), as_text(to_span(bytes, count, "bytes")));
    });
}

WINDUP_C_API windup_result windup_files_problems(windup_files files,
                                                 const windup_problem** problems, size_t size,
                                                 size_t* count) {
    return call(__func__, files, [&](files_object& self) {
        list_problems({self.room(), problems, size, count}, self.problems);
    });
}

WINDUP_C_API windup_result windup_content_load(const char* path, windup_content* made) {
    return create(__func__, made, [&] { return content_from(load_content(to_path(path))); });
}

WINDUP_C_API windup_result windup_content_compile(windup_files files, windup_content* made) {
    return create(__func__, made, [&] {
        files_object& from = open(files);
        detail::content_sources sources{{}};
        if (!from.paths.empty() || from.texts.empty()) {
            sources.add_files(from.paths);
        }
        for (const auto& [name, text] : from.texts) {
            sources.add_text(text, name);
        }
        const result<content> compiled = sources.compile();
        from.problems = compiled.problems();
        return content_from(compiled);
    });
}

WINDUP_C_API windup_result windup_content_destroy(windup_content content) {
    return destroy(__func__, content);
}

WINDUP_C_API windup_result windup_content_find_skill(windup_content content, const char* key,
                                                     windup_skill_id* found) {
    return find_id(__func__, content, key, found, "skill", &content::find_skill);
}

WINDUP_C_API windup_result windup_content_find_status(windup_content content, const char* key,
                                                      windup_status_id* found) {
    return find_id(__func__, content, key, found, "status", &content::find_status);
}

WINDUP_C_API windup_result windup_content_find_item(windup_content content, const char* key,
                                                    windup_item_id* found) {
    return find_id(__func__, content, key, found, "item", &content::find_item);
}

WINDUP_C_API windup_result windup_content_find_npc(windup_content content, const char* key,
                                                   windup_npc_id* found) {
    return find_id(__func__, content, key, found, "NPC", &content::find_npc);
}

WINDUP_C_API windup_result windup_content_skills(windup_content content,
                                                 const windup_skill_id** skills, size_t* count) {
    return call(__func__, content, [&](content_object& self) {
        list_writer list{self.room(), skills, count};
        for (const skill& each : self.content.skills()) {
            list.add({each.id.value});
        }
    });
}

WINDUP_C_API windup_result windup_content_skill(windup_content content, windup_skill_id skill,
                                                windup_skill_info* info, size_t size) {
    return call(__func__, content, [&](const content_object& self) {
        const windup::skill& found = definition(self, skill, "skill");
        const skill_def& def = *found.def;
        write_struct(info, size,
                     {.id = skill,
                      .level = found.level,
                      .target = to_c(found.target),
                      .pressable = found.pressable,
                      .key = def.key.c_str(),
                      .name = detail::name_of(def).c_str(),
                      .icon = def.look.icon.c_str(),
                      .clip = def.look.clip.c_str(),
                      .data = def.data.json.c_str(),
                      .reach = found.reach.metres()});
    });
}

WINDUP_C_API windup_result windup_content_status(windup_content content, windup_status_id status,
                                                 windup_status_info* info, size_t size) {
    return call(__func__, content, [&](const content_object& self) {
        const status_def& def = definition(self, status, "status");
        write_struct(info, size,
                     {.key = def.key.c_str(),
                      .name = detail::name_of(def).c_str(),
                      .icon = def.look.icon.c_str(),
                      .description = def.description.c_str(),
                      .data = def.data.json.c_str()});
    });
}

WINDUP_C_API windup_result windup_content_item(windup_content content, windup_item_id item,
                                               windup_info* info, size_t size) {
    return call(__func__, content, [&](const content_object& self) {
        write_struct(info, size, info_of(definition(self, item, "item")));
    });
}

WINDUP_C_API windup_result windup_content_npc(windup_content content, windup_npc_id npc,
                                              windup_info* info, size_t size) {
    return call(__func__, content, [&](const content_object& self) {
        write_struct(info, size, info_of(definition(self, npc, "NPC")));
    });
}

WINDUP_C_API windup_result windup_content_event_name(windup_content content, uint32_t name,
                                                     const char** text) {
    return call(__func__, content, [&](content_object& self) {
        event_name wanted;
        wanted.value = name;
        cleared(text) = self.room().keep(self.content.text_of(wanted));
    });
}

WINDUP_C_API windup_result windup_content_client_hash(windup_content content, uint64_t* hash) {
    return call(__func__, content,
                [&](const content_object& self) { cleared(hash) = self.content.client_hash(); });
}

} // namespace windup::c
