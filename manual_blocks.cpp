#include "support/manual_names.hpp"


#include <windup/io/json.hpp>


#include <windup/net/server.hpp>
#include <windup/net/simulated_link.hpp>







#include <windup/save/value_save.hpp>







void block_1() {
#line 1 "/work/main/tests/source/../../docs/adopting.md"
const float delta_seconds = 1.0F / 60, x = 1.5F, y = 0, z = -2;

world.place(hero, *windup::position::from_metres(x, y, z));
world.step(*windup::duration::from_seconds(delta_seconds));
}
void block_2() {
#line 1 "/work/main/tests/source/../../docs/characters.md"
const auto knight = world.spawn({.character_class = "shadow_knight", .race = "troll"});
world.equip(knight, content->find_item("mace")->id);
world.submit(knight, windup::hold{content->attack()->id});
}
void block_3() {
#line 1 "/work/main/tests/source/../../docs/content.md"


const auto content = windup::load_content("skills.json");   // or parse_content, or compile
if (!content) {
    std::cerr << content.error();
}
}
void block_4() {
#line 1 "/work/main/tests/source/../../docs/content.md"
const windup::skill_def& cleave = *content->find_skill("cleave")->def;
const auto data = nlohmann::json::parse(cleave.data.json);   // it is empty text if there is none
}
void block_5() {
#line 1 "/work/main/tests/source/../../docs/formulas.md"
const windup::skill_def bolt{.cooldown = 6_s, .cast = {1_s, 400_ms}, .reach = "20 + 2 * rank"};
const windup::duration second_rank = bolt.cast.at(2);
}
void block_6() {
#line 1 "/work/main/tests/source/../../docs/networking.md"


windup::net_server server{world};                    // or {world, {.tick = 20_ms, .view = 80_m}}

// When your transport accepts someone.
const windup::client_id client = server.connect();
const windup::actor_id hero = world.spawn({.taught_only = true});
world.teach(hero, kick);
server.control(client, hero);

server.receive(client, datagram);                    // for each one that arrives

const auto events = server.step();                   // once a tick
npcs.update(world, events);
for (const auto& [from, said] : server.messages()) { /* chat, trades, your own commands */ }
server.send(events, [&](windup::client_id to, std::span<const std::uint8_t> bytes) { /* send */ });
}
void block_7() {
#line 1 "/work/main/tests/source/../../docs/networking.md"


windup::simulated_link down{{.round_trip = 300_ms, .jitter = 30_ms, .loss = 0.1, .seed = 1}};
down.send(datagram, local);
down.receive(local, [](std::span<const std::uint8_t> arrived) { /* client.receive */ });
}
void block_8() {
#line 1 "/work/main/tests/source/../../docs/npcs.md"
windup::npc_director npcs;
npcs.spawn(world, "skeleton", {.x = 10_m});

const auto events = world.step(50_ms);
npcs.update(world, events);
}
void block_9() {
#line 1 "/work/main/tests/source/../../docs/own-effects.md"
world.give(hero, windup::game_event{"quest.wolves", 3, windup::audience::owner});
world.give_at({.x = 40_m}, windup::game_event{"bell"});

for (const windup::event& event : world.step(50_ms)) {
    if (event.name == "bell") { /* ring at event.place */ }
}
}
void block_10() {
#line 1 "/work/main/tests/source/../../docs/replays.md"
windup::rollback<windup::world> frames{8};
frames.save(frame, world);                 // before each frame's inputs
if (frames.restore(late_frame, world)) { /* play the frames since, with the late input */ }
}
void block_11() {
#line 1 "/work/main/tests/source/../../docs/replays.md"
windup::sync_test<windup::world> tester{8};
const auto difference = tester.step(world, [&](windup::world& each, std::uint64_t step) {
    submit_inputs(each, step);
    return each.step(50_ms);
});
if (difference) { log(to_string(*difference)); }   // step 60, ending at 3 s: health of actor #10
}
void block_12() {
#line 1 "/work/main/tests/source/../../docs/replays.md"
windup::recorder tape;                           // windup/save/recorder.hpp
const auto events = tape.step(world, 50_ms);     // in place of world.step(50_ms)
const windup::bytes file = *tape.to_bytes();
}
void block_13() {
#line 1 "/work/main/tests/source/../../docs/saves.md"
const windup::bytes file = windup::to_bytes(*windup::save_actor(world, hero));

const auto saved = windup::actor_from_bytes(file);
const auto loaded = windup::load_actor(other_zone, *saved, {.offline = std::chrono::hours{8}});
}
void block_14() {
#line 1 "/work/main/tests/source/../../docs/saves.md"
const auto file = windup::save_world(world, &npcs);
const auto report = windup::load_world(*file, other_world, &other_npcs);
}
void block_15() {
#line 1 "/work/main/tests/source/../../docs/values.md"


const windup::instant now;
const windup::cast_spec spec{.length = 500_ms};
const windup::bytes timers = windup::to_bytes(windup::cooldowns{}, now);
const windup::bytes cast = windup::to_bytes(windup::cast_timer{}, now);

const auto rested = windup::cooldowns_from_bytes(timers, now, std::chrono::hours{8});   // the time offline, or 0
const auto resumed = windup::cast_timer_from_bytes(cast, spec, now);
}
void block_16() {
#line 1 "/work/main/tests/source/../../docs/view.md"
auto bar = windup::hotbar::for_actor(world, hero);   // windup/view/hotbar.hpp
bar.skills[8] = kick;                                // rebind
const windup::slot_state each_frame = bar.state(0, world, hero, target);   // allocates nothing
const windup::hotbar_slot hovered = bar.slot(0, world, hero, target);      // also has the tooltip
}
void block_17() {
#line 1 "/work/main/tests/source/../../docs/view.md"
const windup::refusal_info why = world.find(hero)->explain(kick, target);
if (why.reason == windup::refusal::cost) { std::cout << why.short_by << " more " << why.resource; }
}
void block_18() {
#line 1 "/work/main/tests/source/../../docs/view.md"
world.keep_breakdowns();
for (const windup::event& event : world.step(50_ms)) {
    if (const auto parts = world.breakdown(event)) { std::cout << parts->absorbed; }
}
}
void block_19() {
#line 1 "/work/main/tests/source/../../docs/view.md"
windup::clip_set clips{{{"Idle", 2_s}, {"Walk", 1_s, 4}, {"Kick", 2150_ms}}};   // Walk covers 4 m/s
windup::actor_animator animator;                     // windup/view/actor_animator.hpp, one an actor

animator.notice(event, event.dated());               // for each of its events
animator.withdraw(event);                            // for a cue that is withdrawn
const windup::pose& pose = animator.update(actor, *content, clips, frame_time);
}
void block_20() {
#line 1 "/work/main/tests/source/../../docs/world.md"
windup::world world{*content};
world.reserve({.actors = 10'000});
const windup::actor_id hero = world.spawn({.team = 1, .level = 4, .health = 160, .radius = 0.4_m});

world.submit(hero, windup::press{kick});
for (const windup::event& event : world.step(50_ms)) { /* play a sound, write a log */ }
}
void block_21() {
#line 1 "/work/main/tests/source/../../docs/world.md"
world.submit(hero, windup::move_to{.goal = {.x = 10_m}});
world.submit(hero, windup::move_to{.goal = {.x = 10_m, .z = 8_m}, .afterwards = true});
}
void block_22() {
#line 1 "/work/main/tests/source/../../docs/world.md"
const auto ground = windup::terrain::build({
    .walls = {{{.x = 2_m, .z = -5_m}, {.x = 2_m, .z = 5_m}}},
    .obstacles = {{.at = {.x = -3_m}, .radius = 0.5_m}},
    .blocked = {{.outline = coast, .outside = true}},   // an island
});
windup::world world{*content, *ground};
}
