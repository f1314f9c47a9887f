#pragma once

// The names that the manual's short blocks of code take for granted.

#include <windup/net/client.hpp>
#include <windup/net/rollback.hpp>
#include <windup/save/actor_save.hpp>
#include <windup/save/recorder.hpp>
#include <windup/view/actor_animator.hpp>
#include <windup/view/hotbar.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

using namespace windup::literals;

extern windup::result<windup::content> content;
extern windup::terrain terrain;
extern windup::world world, other_world, other_zone;
extern windup::npc_director npcs, other_npcs;
extern windup::actor_id hero, target;
extern windup::skill_id kick;
extern windup::event event;
extern windup::seen_actor actor;
extern windup::direction stick;
extern windup::duration local, frame_time;
extern windup::bytes datagram;
extern std::vector<windup::position> coast;
extern std::uint64_t frame, late_frame;
extern bool pressed;

void submit_inputs(windup::world& each, std::uint64_t step);
void log(const std::string& text);
