// A game's own space: a corridor along x.

#include "stage.h"

#include <math.h>

typedef struct corridor {
    windup_world world;
    windup_actor_id actors[64];
    double x[64];
    size_t count;
    /// Where a wall stands.
    double wall;
    int refused_calls;
} corridor;

static double* x_of(corridor* self, windup_actor_id actor) {
    size_t i = 0;
    while (i < self->count && self->actors[i].value != actor.value) {
        ++i;
    }
    REQUIRE(i < self->count);
    return &self->x[i];
}

static void position_of(void* user, windup_actor_id actor, windup_vec3* at) {
    at->x = *x_of(user, actor);
}

static void position_at(void* user, windup_actor_id actor, windup_seconds then, windup_vec3* at) {
    REQUIRE(then >= 0);
    position_of(user, actor, at);
}

static size_t find_near(void* user, const windup_vec3* centre, windup_metres radius,
                        windup_actor_id* found, size_t capacity) {
    const corridor* self = user;
    REQUIRE(centre != NULL && radius >= 0);
    for (size_t i = 0; i < self->count && i < capacity; ++i) {
        found[i] = self->actors[i];
    }
    return self->count;
}

static void push(void* user, windup_actor_id actor, const windup_vec3* by, windup_seconds now) {
    corridor* self = user;
    *x_of(self, actor) += by->x;
    self->refused_calls += windup_world_step(self->world, now) == WINDUP_BUSY;
    self->refused_calls += windup_world_destroy(self->world) == WINDUP_BUSY;
}

static void add(void* user, const windup_body* body, windup_seconds now) {
    corridor* self = user;
    REQUIRE(now >= 0);
    self->actors[self->count] = body->actor;
    self->x[self->count++] = body->at.x;
}

static windup_metres obstruction(void* user, const windup_vec3* start, const windup_vec3* end,
                                 windup_metres radius) {
    const corridor* self = user;
    return start->x <= self->wall && self->wall < end->x + radius
               ? fmax(self->wall - start->x - radius, 0)
               : INFINITY;
}

static void fight_in(windup_content content, bool is_exact, double wall) {
    corridor game = {.wall = wall};
    const windup_world_def def = {.seed = 1};
    windup_space space = {.user = &game,
                          .position_of = position_of,
                          .find_near = find_near,
                          .add = add,
                          .position_at = is_exact ? position_at : NULL,
                          .obstruction = obstruction};
    FAILS(windup_world_create_in(content, &def, sizeof def, &space, sizeof space, &game.world),
          WINDUP_BAD_ARGUMENT, "push");
    space.push = push;
    OK(windup_world_create_in(content, &def, sizeof def, &space, sizeof space, &game.world));
    const windup_actor_id mage = spawn_at(game.world, 1, 0);
    const windup_actor_id goblin = spawn_at(game.world, 2, 5);
    OK(press(game.world, mage, fireball, east));
    for (int step = 0; step < 20; ++step) {
        OK(windup_world_step(game.world, 0.05));
    }
    const bool is_hit = wall > 5;
    REQUIRE(view_of(game.world, goblin).health == (is_hit ? 70 : 100));
    REQUIRE(game.x[1] == (is_hit ? 7 : 5) && game.refused_calls == (is_hit ? 2 : 0));

    OK(press(game.world, mage, call_wolf, nothing));
    OK(windup_world_step(game.world, 0));
    REQUIRE(game.count == 3 && view_of(game.world, game.actors[2]).summoner.value == mage.value);

    windup_actor_view view;
    uint64_t checksum = 0;
    game.x[0] = NAN;
    FAILS(windup_world_actor(game.world, mage, &view, sizeof view), WINDUP_BAD_SPACE, "position_");
    game.x[0] = 0;
    OK(windup_world_step(game.world, 0));
    FAILS(windup_world_checksum(game.world, &checksum), WINDUP_BAD_ARGUMENT, "built-in space");
    OK(windup_world_destroy(game.world));
}

void test_space(windup_content content) {
    fight_in(content, false, 100);
    fight_in(content, true, 100);
    fight_in(content, true, 3);
}
