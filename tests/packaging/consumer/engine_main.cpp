// With engine_rules.cpp: a fight whose memory and asserts are the engine's. With an argument, it
// breaks a contract.

#include "engine.hpp"

#include <windup/windup.hpp>

#include <cstdio>
#include <cstdlib>

namespace engine {

windup::result<windup::content> make_content(std::int32_t level);

std::size_t live_bytes = 0;
std::size_t blocks_given = 0;
std::size_t other_blocks = 0;

void* allocate(std::size_t size, std::size_t alignment) {
    live_bytes += size;
    ++blocks_given;
    return std::aligned_alloc(alignment, (size + alignment) / alignment * alignment);
}

void release(void* block, std::size_t size) {
    live_bytes -= size;
    std::free(block);
}

void fail(const char* message) {
    std::puts(message);
    std::exit(3);
}

/// Returns whether a projectile struck and left a status, in a copy of the world.
bool fight(const windup::content& content) {
    windup::world start{content};
    start.set_history(4);
    const windup::actor_id hero = start.spawn({});
    const windup::actor_id ogre =
        start.spawn({.team = 2, .at = {.x = windup::distance::from_mm(900)}});
    start.submit(hero, windup::press{windup::skill_id{1}});
    start.step({});
    windup::world copy = start;
    copy.step(std::chrono::seconds{1});
    return copy.find(ogre)->stacks("marked") == 1;
}

/// Counts the blocks that a reserved world takes while someone aims at one of many, far off, and
/// outdates a timer in each tick.
std::size_t blocks_for_steps(const windup::content& content, int enemies) {
    windup::world world{content};
    world.reserve({.actors = static_cast<std::size_t>(enemies) + 1});
    const windup::actor_id hero = world.spawn({});
    for (int i = 0; i < enemies; ++i) {
        world.spawn({.team = 2,
                     .at = {.x = windup::distance::from_mm(20'000 + i % 12 * 800),
                            .z = windup::distance::from_mm(std::int64_t{i / 12} * 800)}});
    }
    const std::size_t before = blocks_given;
    for (int tick = 0; tick < 300; ++tick) {
        world.submit(hero, windup::cancel{});
        world.submit(hero, windup::press{windup::skill_id{2}});
        world.step(std::chrono::milliseconds{50});
    }
    return blocks_given - before;
}

} // namespace engine

#if defined(WINDUP_CONFIG)
void* operator new(std::size_t size) {
    ++engine::other_blocks;
    return std::malloc(size);
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
#endif

int main(int argc, char** /*argv*/) {
    const windup::content content = *engine::make_content(argc > 1 ? 0 : 1);
    engine::other_blocks = 0;
    const bool struck = engine::fight(content);
    std::printf("%s, with %s of the engine's blocks, %zu others and %zu bytes left\n",
                struck ? "struck" : "missed", engine::blocks_given > 0 ? "some" : "none",
                engine::other_blocks, engine::live_bytes);
    std::printf("reserved worlds took %zu and %zu blocks\n", engine::blocks_for_steps(content, 1),
                engine::blocks_for_steps(content, 150));
}
