// Each mistake gives an error with its cause, and changes nothing.

#include "stage.h"

#include <math.h>

static void bad_handles(windup_content content) {
    windup_world world = new_world(content);
    OK(windup_world_destroy(world));
    windup_world next = new_world(content); // It takes the same slot.
    FAILS(windup_world_step(world, 1), WINDUP_BAD_HANDLE,
          "windup_world_step: the world has been destroyed");
    FAILS(windup_world_destroy(world), WINDUP_BAD_HANDLE, "has been destroyed");
    FAILS(windup_world_step(NULL, 1), WINDUP_BAD_HANDLE, "the world is null");
    FAILS(windup_world_step((windup_world)content, 1), WINDUP_BAD_HANDLE, "another kind");
    FAILS(windup_world_switch_content(next, NULL), WINDUP_BAD_HANDLE, "the content is null");
    OK(windup_world_step(next, 1));

    windup_server_def def;
    windup_server server = NULL;
    windup_client_id client;
    OK(windup_server_def_init(&def, sizeof def));
    OK(windup_server_create(next, &def, sizeof def, &server));
    OK(windup_world_destroy(next));
    FAILS(windup_server_add_client(server, &client), WINDUP_BAD_HANDLE,
          "the world has been destroyed");
    OK(windup_server_destroy(server));
}

static void bad_arguments(windup_world world, windup_actor_id hero) {
    windup_actor_def def;
    windup_actor_id made = hero;
    windup_actor_view view;
    int32_t amount = 0;
    OK(windup_actor_def_init(&def, sizeof def));
    FAILS(windup_world_spawn(world, NULL, sizeof def, &made), WINDUP_BAD_ARGUMENT, "is null");
    REQUIRE(made.value == 0);
    FAILS(windup_world_spawn(world, &def, sizeof def, NULL), WINDUP_BAD_ARGUMENT, "is null");
    FAILS(windup_world_spawn(world, &def, 8, &made), WINDUP_SHORT_BUFFER, "a size of 8 is less");
    FAILS(windup_world_spawn(world, &def, 4096, &made), WINDUP_BAD_ARGUMENT, "a later windup");
    FAILS(windup_world_actor(world, hero, &view, sizeof view - 8), WINDUP_SHORT_BUFFER, "is less");
    def.at.z = NAN;
    FAILS(windup_world_spawn(world, &def, sizeof def, &made), WINDUP_BAD_ARGUMENT, "at is a NaN");
    def.at.z = 0;
    def.level = 0;
    FAILS(windup_world_spawn(world, &def, sizeof def, &made), WINDUP_REFUSED, "bad_level");
    REQUIRE(windup_last_refusal() == WINDUP_REFUSAL_BAD_LEVEL);

    FAILS(windup_world_step(world, INFINITY), WINDUP_BAD_ARGUMENT,
          "length is a NaN, or out of range");
    REQUIRE(windup_last_refusal() == WINDUP_REFUSAL_NONE);
    FAILS(windup_world_step(world, -1), WINDUP_BAD_ARGUMENT, "length is negative");
    FAILS(windup_world_set_tag(world, hero, NULL, true), WINDUP_BAD_ARGUMENT, "tag is null");
    FAILS(windup_world_resource(world, hero, "ra\033ge", &amount), WINDUP_NOT_FOUND,
          "no resource \"ra\\u001bge\"");
    FAILS(windup_world_actor(world, (windup_actor_id){12345}, &view, sizeof view), WINDUP_REFUSED,
          "unknown_actor");
    FAILS(press(world, hero, kick, (windup_aim){.actor = hero}), WINDUP_BAD_ARGUMENT,
          "the aim's kind");
    const windup_command unknown = {.kind = 99};
    FAILS(windup_world_submit(world, hero, &unknown, sizeof unknown), WINDUP_BAD_ARGUMENT,
          "kind is unknown");
    FAILS(windup_world_load(world, NULL, 5), WINDUP_BAD_ARGUMENT, "bytes is null");

    const char* text = NULL;
    const windup_event strange = {.kind = 200, .reason = -1, .skill = {999}, .status = {999}};
    OK(windup_world_describe(world, &strange, sizeof strange, &text));
    REQUIRE(strcmp(windup_event_kind_name(256), "?") == 0 &&
            strcmp(windup_refusal_name(-1), "?") == 0);
}

static void bad_data(windup_world world, windup_actor_id hero) {
    const windup_aim target = {.kind = WINDUP_AIM_ACTOR, .actor = hero};
    const windup_actor_id nobody = {0};
    const windup_skill_id none = {0};
    FAILS(windup_world_give(world, target, "{\"do\": ", nobody, none), WINDUP_BAD_DATA, "effect:1");
    FAILS(windup_world_give(world, target, "[]", nobody, none), WINDUP_BAD_DATA, "an object");
    FAILS(windup_world_give(world, target, "{\"do\": \"apply\", \"status\": \"burnin\"}", nobody,
                            none),
          WINDUP_BAD_DATA, "burning");
    FAILS(windup_world_set_terrain(world, "{\n\"wals\": []}"), WINDUP_BAD_DATA, "terrain:2");
    const windup_problem* problems = NULL;
    size_t count = 0;
    OK(windup_world_problems(world, &problems, sizeof *problems, &count));
    REQUIRE(count == 1 && problems->line == 2 && strstr(problems->cause, "walls") != NULL);

    const uint8_t* saved = NULL;
    OK(windup_world_save(world, &saved, &count));
    for (size_t cut = 0; cut < count; cut += 7) {
        REQUIRE(windup_world_load(world, saved, cut) == WINDUP_BAD_DATA);
    }
}

static void bad_content(void) {
    const char text[] =
        "{\"format\": 1,\n\"skills\": [\n{\"id\": 1, \"key\": \"a\"},\n{\"id\": 2, \"level\": 1}]}";
    windup_files files = NULL;
    windup_content content = NULL;
    const windup_problem* problems = NULL;
    size_t count = 0;
    FAILS(windup_content_load("no such file", &content), WINDUP_BAD_DATA,
          "no such file: cannot be opened");
    FAILS(windup_content_load(NULL, &content), WINDUP_BAD_ARGUMENT, "path is null");
    OK(windup_files_create(&files));
    FAILS(windup_content_compile(files, &content), WINDUP_BAD_DATA, "has no .json file");
    OK(windup_files_add(files, "mine.json", (const uint8_t*)text, sizeof text - 1));
    FAILS(windup_content_compile(files, &content), WINDUP_BAD_DATA, "mine.json:3: skills[0].level");
    OK(windup_files_problems(files, &problems, sizeof *problems, &count));
    REQUIRE(content == NULL && count == 2 && problems[1].line == 4);
    REQUIRE(strcmp(problems[1].file, "mine.json") == 0 &&
            strcmp(problems[1].path, "skills[1].key") == 0);
    OK(windup_files_destroy(files));
}

void test_mistakes(windup_content content) {
    bad_handles(content);
    bad_content();

    windup_world world = new_world(content);
    const windup_actor_id hero = spawn_at(world, 1, 0);
    uint64_t before = 0;
    uint64_t after = 0;
    OK(windup_world_checksum(world, &before));
    bad_arguments(world, hero);
    bad_data(world, hero);
    OK(windup_world_checksum(world, &after));
    REQUIRE(before == after);
    OK(windup_world_destroy(world));
}
