#pragma once

// What the C tests share. They play with content.json.

#include "check.h"

static const windup_skill_id kick = {1};
static const windup_skill_id fireball = {2};
static const windup_skill_id call_wolf = {3};
static const windup_skill_id stomp = {4};
static const windup_aim nothing = {.kind = WINDUP_AIM_NOTHING};
static const windup_aim east = {.kind = WINDUP_AIM_DIRECTION, .vector = {1, 0, 0}};

static inline windup_world new_world(windup_content content) {
    const windup_world_def def = {.seed = 1};
    windup_world world = NULL;
    OK(windup_world_create(content, &def, sizeof def, &world));
    return world;
}

/// It knows each skill.
static inline windup_actor_id spawn_at(windup_world world, uint32_t team, double x) {
    windup_actor_def def;
    windup_actor_id made;
    OK(windup_actor_def_init(&def, sizeof def));
    def.team = team;
    def.at.x = x;
    def.radius = 0.5;
    def.taught_only = true;
    OK(windup_world_spawn(world, &def, sizeof def, &made));
    for (uint32_t skill = kick.value; skill <= stomp.value; ++skill) {
        OK(windup_world_teach(world, made, (windup_skill_id){skill}, 1));
    }
    return made;
}

static inline windup_result press(windup_world world, windup_actor_id actor, windup_skill_id skill,
                                  windup_aim target) {
    const windup_command asked = {.kind = WINDUP_COMMAND_PRESS, .skill = skill, .target = target};
    return windup_world_submit(world, actor, &asked, sizeof asked);
}

static inline windup_actor_view view_of(windup_world world, windup_actor_id actor) {
    windup_actor_view view;
    OK(windup_world_actor(world, actor, &view, sizeof view));
    return view;
}

static inline windup_readiness readiness_of(windup_world world, windup_actor_id actor,
                                            windup_skill_id skill) {
    windup_readiness ready;
    OK(windup_world_readiness(world, actor, skill, nothing, &ready, sizeof ready));
    return ready;
}

static inline windup_content compile_text(const char* text, windup_result expected) {
    windup_files files = NULL;
    windup_content content = NULL;
    OK(windup_files_create(&files));
    OK(windup_files_add(files, "text.json", (const uint8_t*)text, strlen(text)));
    REQUIRE(windup_content_compile(files, &content) == expected);
    OK(windup_files_destroy(files));
    return content;
}

void test_mistakes(windup_content content);
void test_world(windup_content content);
void test_space(windup_content content);
void test_network(windup_content content);
