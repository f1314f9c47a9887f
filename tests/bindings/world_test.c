#include "stage.h"

#include <math.h>

static void definitions(windup_content content) {
    const windup_skill_id* skills = NULL;
    size_t count = 0;
    windup_skill_id found;
    windup_skill_info skill;
    windup_info npc;
    OK(windup_content_skills(content, &skills, &count));
    REQUIRE(count == 4 && skills[0].value == 1 && skills[2].value == 3);
    OK(windup_content_find_skill(content, "kick", &found));
    OK(windup_content_skill(content, found, &skill, sizeof skill));
    REQUIRE(strcmp(skill.name, "Kick \xc3\xbc") == 0 && skill.reach == 2 && skill.pressable);
    OK(windup_content_npc(content, (windup_npc_id){1}, &npc, sizeof npc));
    REQUIRE(strcmp(npc.name, "wolf") == 0);
    FAILS(windup_content_find_skill(content, "kik", &found), WINDUP_NOT_FOUND, "no skill \"kik\"");
}

static void a_fireball(windup_content content, windup_world world, windup_actor_id mage,
                       windup_actor_id goblin) {
    const windup_thing* things = NULL;
    const windup_event* events = NULL;
    const windup_status_icon* icons = NULL;
    const char* text = NULL;
    size_t count = 0;
    OK(press(world, mage, fireball, east));
    OK(windup_world_step(world, 0.25));
    const windup_actor_view casting = view_of(world, mage);
    REQUIRE(casting.casting.value == fireball.value && casting.cast_progress == 0.5 &&
            casting.cast_left == 0.25);
    OK(windup_world_step(world, 0.45));
    OK(windup_world_things(world, &things, sizeof *things, &count));
    REQUIRE(count == 1 && !things->is_zone && things->at.x == 2 && things->heading.x == 1);

    OK(windup_world_step(world, 0.3));
    OK(windup_world_events(world, &events, sizeof *events, &count));
    int seen = 0;
    for (const windup_event* each = events; each != events + count; ++each) {
        // Other calls leave the list as it is.
        OK(windup_world_describe(world, each, sizeof *each, &text));
        if (each->kind == WINDUP_EVENT_DAMAGED) {
            seen += each->at == 0.95 && each->amount == 30 && each->other.value == mage.value &&
                    strstr(text, "30") != NULL;
        } else if (each->kind == WINDUP_EVENT_GAME_EVENT) {
            OK(windup_content_event_name(content, each->name, &text));
            seen += strcmp(text, "boom") == 0;
        }
    }
    REQUIRE(seen == 2 && view_of(world, goblin).at.x == 7 && view_of(world, goblin).health == 70);
    OK(windup_world_statuses(world, goblin, &icons, sizeof *icons, &count));
    REQUIRE(count == 1 && strcmp(icons->name, "Burning") == 0 && icons->left == 3);
}

static void a_hotbar(windup_world world, windup_actor_id mage) {
    windup_hotbar bar = NULL;
    const windup_slot* slots = NULL;
    const windup_tooltip_part* parts = NULL;
    const char* text = NULL;
    size_t count = 0;
    OK(windup_hotbar_create(&bar));
    OK(windup_hotbar_update(bar, world, mage));
    OK(windup_hotbar_bind(bar, 8, kick));
    FAILS(windup_hotbar_bind(bar, 9, kick), WINDUP_BAD_ARGUMENT, "from 0 to 8");
    OK(windup_hotbar_slots(bar, world, mage, nothing, &slots, sizeof *slots, &count));
    REQUIRE(count == 9 && slots[8].skill.value == kick.value && slots[7].skill.value == 0);
    REQUIRE(slots[1].why_not == WINDUP_REFUSAL_COOLDOWN && slots[1].seconds == 3 &&
            slots[1].sweep == 0.75);
    OK(windup_hotbar_destroy(bar));

    OK(windup_world_tooltip(world, mage, fireball, &text));
    REQUIRE(strstr(text, "30 mana") != NULL);
    OK(windup_world_tooltip_parts(world, mage, fireball, &parts, sizeof *parts, &count));
    REQUIRE(count > 2 && parts[1].kind == WINDUP_TOOLTIP_COST && parts[1].amount == 30 &&
            isnan(parts[1].time));
}

static void saves_and_reloads(windup_content content, windup_world world, windup_actor_id mage,
                              windup_actor_id goblin) {
    windup_world other = new_world(content);
    const uint8_t* saved = NULL;
    size_t count = 0;
    windup_actor_id loaded;
    const windup_load_def how = {.moves = true, .at = {9, 0, 0}, .offline = 1};
    OK(windup_world_save_actor(world, mage, &saved, &count));
    OK(windup_world_load_actor(other, saved, count, &how, sizeof how, &loaded));
    REQUIRE(view_of(other, loaded).at.x == 9 &&
            readiness_of(other, loaded, fireball).ready_in == 2);
    OK(windup_world_step(other, 2));
    const windup_readiness poor = readiness_of(other, loaded, fireball);
    REQUIRE(poor.why_not == WINDUP_REFUSAL_COST && poor.short_by == 10 &&
            strcmp(poor.resource, "mana") == 0);

    const windup_problem* problems = NULL;
    windup_content bare = compile_text("{\"format\": 1}", WINDUP_OK);
    OK(windup_world_save(world, &saved, &count));
    OK(windup_world_load(other, saved, count));
    OK(windup_world_switch_content(other, bare));
    OK(windup_content_destroy(bare)); // The world keeps it.
    OK(windup_world_problems(other, &problems, sizeof *problems, &count));
    REQUIRE(count != 0);
    OK(windup_world_step(other, 5));
    REQUIRE(view_of(other, goblin).health == 70);
    OK(windup_world_destroy(other));
}

static void npcs_and_telegraphs(windup_world world, windup_actor_id mage) {
    windup_actor_id wolf;
    windup_brain brain;
    windup_hit hit;
    const char* text = NULL;
    OK(windup_world_next_hit(world, mage, &hit, sizeof hit));
    REQUIRE(isinf(hit.lands_in));
    OK(windup_world_spawn_npc(world, "wolf", (windup_vec3){-4, 0, 0}, &wolf));
    OK(windup_world_trace(world, mage, true));
    OK(press(world, mage, fireball, east));
    OK(windup_world_step(world, 0));
    OK(windup_world_skips(world, &text));
    REQUIRE(strstr(text, "cooldown") != NULL);
    OK(press(world, mage, stomp, nothing));
    OK(windup_world_step(world, 0.75));
    OK(windup_world_next_hit(world, mage, &hit, sizeof hit));
    REQUIRE(hit.has_area && hit.radius == 3 && hit.lands_in == 0.25);
    OK(windup_world_brain(world, wolf, &brain, sizeof brain));
    REQUIRE(brain.mood == WINDUP_MOOD_FIGHTING && brain.target.value == mage.value);

    const windup_aim at_wolf = {.kind = WINDUP_AIM_ACTOR, .actor = wolf};
    OK(windup_world_give(world, at_wolf, "{\"do\": \"damage\", \"amount\": \"40 * source.level\"}",
                         mage, kick));
    REQUIRE(view_of(world, wolf).health == 0);
    OK(windup_world_despawn(world, wolf));
    FAILS(windup_world_revive(world, wolf), WINDUP_REFUSED, "unknown_actor");
}

static void events_last_until_a_step_or_a_load(windup_content content, windup_world world,
                                               windup_actor_id mage) {
    const windup_event* events = NULL;
    const uint8_t* saved = NULL;
    size_t count = 0;
    size_t size = 0;
    windup_content bare = compile_text("{\"format\": 1}", WINDUP_OK);
    OK(windup_world_step(world, 5));
    OK(press(world, mage, stomp, nothing));
    OK(windup_world_step(world, 0));
    OK(windup_world_save(world, &saved, &size));
    REQUIRE(windup_world_load(world, saved, size - 1) == WINDUP_BAD_DATA);
    for (int i = 0; i < 100; ++i) {
        OK(windup_world_despawn(world, spawn_at(world, 1, i)));
    }
    OK(windup_world_switch_content(world, bare));
    OK(windup_world_events(world, &events, sizeof *events, &count));
    REQUIRE(count == 1 && events->kind == WINDUP_EVENT_CAST_STARTED &&
            events->skill.value == stomp.value);
    OK(windup_world_switch_content(world, content));
    OK(windup_world_load(world, saved, size));
    OK(windup_world_events(world, &events, sizeof *events, &count));
    REQUIRE(count == 0);
    OK(windup_content_destroy(bare));
}

static void a_character_sheet(windup_world world, windup_actor_id mage) {
    const windup_item_id flask = {1};
    const windup_item_id* gear = NULL;
    size_t count = 0;
    int32_t amount = 0;
    windup_character character;
    OK(windup_world_equip(world, mage, flask));
    OK(windup_world_set_count(world, mage, flask, 2));
    OK(windup_world_set_standing(world, mage, "town", -40));
    OK(windup_world_gain_experience(world, mage, 30));
    OK(windup_world_gear(world, mage, &gear, &count));
    OK(windup_world_count(world, mage, flask, &amount));
    REQUIRE(count == 1 && gear->value == flask.value && amount == 2);
    OK(windup_world_standing(world, mage, "town", &amount));
    OK(windup_world_character(world, mage, &character, sizeof character));
    REQUIRE(amount == -40 && character.experience == 30 && character.experience_needed == 100);
}

void test_world(windup_content content) {
    windup_world world = new_world(content);
    const windup_actor_id mage = spawn_at(world, 1, 0);
    const windup_actor_id goblin = spawn_at(world, 2, 5);
    definitions(content);
    a_fireball(content, world, mage, goblin);
    a_hotbar(world, mage);
    saves_and_reloads(content, world, mage, goblin);
    npcs_and_telegraphs(world, mage);
    events_last_until_a_step_or_a_load(content, world, mage);
    a_character_sheet(world, mage);
    OK(windup_world_destroy(world));
}
