#include <windup/windup.h>

#include <stdio.h>
#include <stdlib.h>

static void check(windup_result result) {
    if (result != WINDUP_OK) {
        fprintf(stderr, "%s\n", windup_last_error());
        exit(1);
    }
}

int main(void) {
    windup_content content = NULL;
    windup_world world = NULL;
    windup_world_def settings;
    check(windup_content_load("fireball.json", &content));
    check(windup_world_def_init(&settings, sizeof settings));
    check(windup_world_create(content, &settings, sizeof settings, &world));

    windup_actor_def def;
    windup_actor_id mage;
    windup_actor_id goblin;
    check(windup_actor_def_init(&def, sizeof def));
    check(windup_world_spawn(world, &def, sizeof def, &mage));
    def.team = 2;
    def.at.x = 5;
    def.radius = 0.5;
    check(windup_world_spawn(world, &def, sizeof def, &goblin));

    windup_command press = {.kind = WINDUP_COMMAND_PRESS,
                            .target = {.kind = WINDUP_AIM_ACTOR, .actor = goblin}};
    check(windup_content_find_skill(content, "fireball", &press.skill));
    check(windup_world_submit(world, mage, &press, sizeof press));
    check(windup_world_step(world, 1.0));

    const windup_event* events = NULL;
    size_t count = 0;
    check(windup_world_events(world, &events, sizeof *events, &count));
    for (size_t i = 0; i < count; ++i) {
        printf("%g s: %s\n", events[i].at, windup_event_kind_name(events[i].kind));
    }
    windup_world_destroy(world);
    windup_content_destroy(content);
    return 0;
}
