// golden FOLDER: the fight that each binding plays, with the content in tests/golden.

#include <windup/io/json.hpp>
#include <windup/npc/director.hpp>
#include <windup/save/world_save.hpp>

#include <iostream>

namespace binding_test {

using namespace windup;

class fight {
public:
    explicit fight(const content& definitions)
        : world_{definitions, {}, {.lateness = 120_ms, .seed = 77}} {
        world_.space().set_terrain(*terrain::build({.obstacles = {{{.x = 2_m, .z = 1_m}, 0.8_m}}}));
        for (std::uint32_t i = 0; i < heroes_.size(); ++i) {
            heroes_[i] = world_.spawn(
                {.team = 1 + i % 2, .level = 30, .health = 500, .at = spot(), .radius = 0.35_m});
            world_.equip(heroes_[i], item_id{1 + i % 2});
        }
        for (const char* key : {"guard", "ghoul", "rat"}) {
            npcs_.spawn(world_, key, spot());
        }
    }

    void play(int step) {
        for (const actor_id hero : heroes_) {
            if (roll(4) == 0) {
                const command asked = choose();
                world_.submit(hero, asked, world_.now() + 10_ms * (1 + roll(8)));
            }
            if (step % 100 == 0) {
                world_.revive(hero);
            }
        }
        const std::span<const event> happened = world_.step(50_ms);
        for (const event& each : happened) {
            const auto actors =
                static_cast<std::int64_t>((each.actor.value + each.other.value) % 1'000);
            sum_ = (sum_ * 31 + each.at.us() + static_cast<int>(each.kind) + actors +
                    each.skill.value + std::abs(each.amount)) %
                   1'000'000'007;
            ++events_;
        }
        npcs_.update(world_, happened);
        if (step % 500 == 0 && !load_world(*save_world(world_), world_, &npcs_)) {
            std::abort();
        }
    }

    void print() const {
        std::cout << events_ << " events, sum " << sum_ << ", checksum "
                  << static_cast<std::int64_t>(world_.checksum()) << '\n';
    }

private:
    std::int64_t roll(std::size_t sides) {
        dice_ = dice_ * 48'271 % 2'147'483'647;
        return dice_ % static_cast<std::int64_t>(sides);
    }

    position spot() {
        return {
            distance::from_mm(roll(14'001) - 7'000), {}, distance::from_mm(roll(14'001) - 7'000)};
    }

    command choose() {
        const std::span<const skill> skills = world_.content().skills();
        const skill_id used = skills[static_cast<std::size_t>(roll(skills.size()))].id;
        const actor_id other = heroes_[static_cast<std::size_t>(roll(heroes_.size()))];
        const position point = spot();
        const direction way = *direction::from_doubles(point.x.metres(), point.z.metres());
        const std::array<command, 10> choices{
            press{used, other}, press{used, point}, press{used, way}, press{used},
            hold{used, other},  release{used},      cancel{},         move{way},
            move_to{point},     turn{other}};
        return choices[static_cast<std::size_t>(roll(choices.size()))];
    }

    std::int64_t dice_ = 1;
    std::int64_t sum_ = 0;
    std::int64_t events_ = 0;
    world world_;
    npc_director npcs_;
    std::array<actor_id, 8> heroes_{};
};

} // namespace binding_test

int main(int argc, char** argv) {
    const std::filesystem::path folder = argc == 2 ? argv[1] : "";
    const auto definitions =
        windup::load_content_files({folder / "format-2/abilities.json", folder / "since-0.2.json"});
    if (!definitions) {
        std::cerr << definitions.error();
        return 2;
    }
    binding_test::fight played{*definitions};
    for (int step = 1; step <= 2'400; ++step) {
        played.play(step);
    }
    played.print();
    return 0;
}
