#pragma once

// Loading content, and reading its definitions.

#include <windup/c/base.h>

/// One fault in a file, or one thing that a load has set aside. What is unknown is empty or 0.
typedef struct windup_problem {
    const char* file;
    /// As `skills[2].hits[0].at_ms`.
    const char* path;
    const char* cause;
    /// All of it on one line, with control characters escaped.
    const char* text;
    int64_t line;
} windup_problem;

/// What a game shows of a skill.
typedef struct windup_skill_info {
    windup_skill_id id;
    int32_t level;
    windup_target_mode target;
    /// False for a passive skill, a stage of a combo, and one that only effects cast.
    bool pressable;
    const char* key;
    /// With no name, it is the key.
    const char* name;
    const char* icon;
    const char* clip;
    /// The game's own `data`, as JSON. Empty if there is none.
    const char* data;
    /// At rank 1.
    windup_metres reach;
} windup_skill_info;

/// What a game shows of a status. Its text is as a skill's.
typedef struct windup_status_info {
    const char* key;
    const char* name;
    const char* icon;
    const char* description;
    const char* data;
} windup_status_info;

/// What a game shows of an item or a kind of NPC. Its text is as a skill's.
typedef struct windup_info {
    const char* key;
    const char* name;
    const char* description;
    const char* data;
} windup_info;

/// From one file, or from the .json files in and below one folder.
WINDUP_C_API windup_result windup_content_load(const char* path, windup_content* made);

/// From several files, or from those that the game has read itself.
WINDUP_C_API windup_result windup_content_compile(windup_files files, windup_content* made);

/// Worlds that were made from it keep what they need.
WINDUP_C_API windup_result windup_content_destroy(windup_content content);

/// Starts an empty list of files.
WINDUP_C_API windup_result windup_files_create(windup_files* made);

/// Content that was compiled from them stays.
WINDUP_C_API windup_result windup_files_destroy(windup_files files);

/// Adds a file or a folder, which is read at each `windup_content_compile`.
WINDUP_C_API windup_result windup_files_add_path(windup_files files, const char* path);

/// Adds a copy of a file's bytes, in UTF-8 or UTF-16. The name is for its problems.
WINDUP_C_API windup_result windup_files_add(windup_files files, const char* name,
                                            const uint8_t* bytes, size_t count);

/// Every fault that the last `windup_content_compile` found in them.
WINDUP_C_API windup_result windup_files_problems(windup_files files,
                                                 const windup_problem** problems, size_t size,
                                                 size_t* count);

/// The skill with that key.
WINDUP_C_API windup_result windup_content_find_skill(windup_content content, const char* key,
                                                     windup_skill_id* found);

/// The status with that key.
WINDUP_C_API windup_result windup_content_find_status(windup_content content, const char* key,
                                                      windup_status_id* found);

/// The item with that key.
WINDUP_C_API windup_result windup_content_find_item(windup_content content, const char* key,
                                                    windup_item_id* found);

/// The kind of NPC with that key.
WINDUP_C_API windup_result windup_content_find_npc(windup_content content, const char* key,
                                                   windup_npc_id* found);

/// Every skill, in order of id.
WINDUP_C_API windup_result windup_content_skills(windup_content content,
                                                 const windup_skill_id** skills, size_t* count);

/// Its text lasts as long as the content.
WINDUP_C_API windup_result windup_content_skill(windup_content content, windup_skill_id skill,
                                                windup_skill_info* info, size_t size);

/// Its text lasts as long as the content.
WINDUP_C_API windup_result windup_content_status(windup_content content, windup_status_id status,
                                                 windup_status_info* info, size_t size);

/// Its text lasts as long as the content.
WINDUP_C_API windup_result windup_content_item(windup_content content, windup_item_id item,
                                               windup_info* info, size_t size);

/// Its text lasts as long as the content.
WINDUP_C_API windup_result windup_content_npc(windup_content content, windup_npc_id npc,
                                              windup_info* info, size_t size);

/// The text of an event's `name`: a game event's, or a refusal's condition. Empty if there is none.
WINDUP_C_API windup_result windup_content_event_name(windup_content content, uint32_t name,
                                                     const char** text);

/// A client plays on a server only if theirs are equal.
WINDUP_C_API windup_result windup_content_client_hash(windup_content content, uint64_t* hash);
