// golden_c FOLDER: golden.cpp, through the C API.

#include "check.h"

#include <inttypes.h>
#include <math.h>

enum { hero_count = 8 };

static int64_t dice = 1;
static windup_actor_id heroes[hero_count];

static int64_t roll(size_t sides) {
    dice = dice * 48271 % 2147483647;
    return dice % (int64_t)sides;
}

static windup_vec3 spot(void) {
    const double x = (double)(roll(14001) - 7000) / 1000;
    const double z = (double)(roll(14001) - 7000) / 1000;
    return (windup_vec3){x, 0, z};
}

static windup_content load(const char* folder) {
    const char* const names[] = {"format-2/abilities.json", "since-0.2.json"};
    windup_files files = NULL;
    windup_content content = NULL;
    OK(windup_files_create(&files));
    for (int i = 0; i < 2; ++i) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, names[i]);
        OK(windup_files_add_path(files, path));
    }
    OK(windup_content_compile(files, &content));
    OK(windup_files_destroy(files));
    return content;
}

static windup_world start(windup_content content) {
    const char* const npcs[] = {"guard", "ghoul", "rat"};
    const windup_world_def def = {.lateness = 0.12, .seed = 77};
    windup_world world = NULL;
    OK(windup_world_create(content, &def, sizeof def, &world));
    OK(windup_world_set_terrain(world, "{\"obstacles\": [{\"at\": [2, 1], \"radius\": 0.8}]}"));
    for (uint32_t i = 0; i < hero_count; ++i) {
        windup_actor_def hero;
        OK(windup_actor_def_init(&hero, sizeof hero));
        hero.team = 1 + i % 2;
        hero.level = 30;
        hero.health = 500;
        hero.at = spot();
        hero.radius = 0.35;
        OK(windup_world_spawn(world, &hero, sizeof hero, &heroes[i]));
        OK(windup_world_equip(world, heroes[i], (windup_item_id){1 + i % 2}));
    }
    for (int i = 0; i < 3; ++i) {
        windup_actor_id npc;
        OK(windup_world_spawn_npc(world, npcs[i], spot(), &npc));
    }
    return world;
}

static windup_command choose(windup_content content) {
    const windup_skill_id* skills = NULL;
    size_t count = 0;
    OK(windup_content_skills(content, &skills, &count));
    const windup_skill_id used = skills[roll(count)];
    const windup_aim other = {.kind = WINDUP_AIM_ACTOR, .actor = heroes[roll(hero_count)]};
    const windup_vec3 point = spot();
    const windup_command choices[] = {
        {.kind = WINDUP_COMMAND_PRESS, .skill = used, .target = other},
        {.kind = WINDUP_COMMAND_PRESS,
         .skill = used,
         .target = {.kind = WINDUP_AIM_POINT, .vector = point}},
        {.kind = WINDUP_COMMAND_PRESS,
         .skill = used,
         .target = {.kind = WINDUP_AIM_DIRECTION, .vector = point}},
        {.kind = WINDUP_COMMAND_PRESS, .skill = used},
        {.kind = WINDUP_COMMAND_HOLD, .skill = used, .target = other},
        {.kind = WINDUP_COMMAND_RELEASE, .skill = used},
        {.kind = WINDUP_COMMAND_CANCEL},
        {.kind = WINDUP_COMMAND_MOVE, .vector = point},
        {.kind = WINDUP_COMMAND_MOVE_TO, .vector = point},
        {.kind = WINDUP_COMMAND_TURN, .target = other}};
    return choices[roll(10)];
}

int main(int argc, char** argv) {
    windup_content content = load(argc == 2 ? argv[1] : "");
    windup_world world = start(content);
    int64_t sum = 0;
    int64_t total = 0;
    for (int step = 1; step <= 2400; ++step) {
        for (int i = 0; i < hero_count; ++i) {
            if (roll(4) == 0) {
                windup_command asked = choose(content);
                OK(windup_world_now(world, &asked.at));
                asked.at += 0.01 * (double)(1 + roll(8));
                OK(windup_world_submit(world, heroes[i], &asked, sizeof asked));
            }
            if (step % 100 == 0) {
                windup_world_revive(world, heroes[i]);
            }
        }
        const windup_event* events = NULL;
        size_t count = 0;
        OK(windup_world_step(world, 0.05));
        OK(windup_world_events(world, &events, sizeof *events, &count));
        for (const windup_event* each = events; count-- != 0; ++each, ++total) {
            const int64_t actors = (int64_t)((each->actor.value + each->other.value) % 1000);
            sum = (sum * 31 + llround(each->at * 1e6) + each->kind + actors + each->skill.value +
                   abs(each->amount)) %
                  1000000007;
        }
        if (step % 500 == 0) {
            const uint8_t* saved = NULL;
            OK(windup_world_save(world, &saved, &count));
            OK(windup_world_load(world, saved, count));
        }
    }
    uint64_t checksum = 0;
    OK(windup_world_checksum(world, &checksum));
    printf("%" PRId64 " events, sum %" PRId64 ", checksum %" PRId64 "\n", total, sum,
           (int64_t)checksum);
    OK(windup_world_destroy(world));
    OK(windup_content_destroy(content));
    return 0;
}
