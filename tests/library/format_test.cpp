// How the stored formats grow, and what becomes of bytes from other releases.

#include "../fuzz/targets.hpp"
#include "../support/golden_files.hpp"

#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/recording.hpp>
#include <windup/detail/save/world_image.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// A component as a later release might have it.
struct later_route : route {
    std::int32_t laps = 3;
    std::uint32_t escort = no_index;
};

constexpr void stored_fields(type_tag<later_route> /*type*/, auto visit) {
    stored_fields(type_tag<route>{}, visit);
    visit(stored{100, 0, 9}, &later_route::laps);
    visit(stored_index<skill_def>{{101}}, &later_route::escort);
}

} // namespace windup::detail

namespace test {
namespace {

std::uint64_t stored_hash(const auto& value) {
    hasher sum;
    detail::hash_stored(sum, value);
    return sum.value();
}

TEST_CASE("state that was saved without a field opens, and the field has its default") {
    detail::route earlier{.goal = spot(1'000, 2'000), .events = 7, .active = true};
    const bytes saved = detail::written(earlier);

    detail::later_route later = *detail::decoded<detail::later_route>(saved);
    CHECK(later.goal == earlier.goal);
    CHECK(later.events == 7);
    CHECK(later.laps == 3);
    // Until the field is used, it changes neither the bytes nor the checksum.
    CHECK(detail::written(later) == saved);
    CHECK(stored_hash(later) == stored_hash(earlier));
}

TEST_CASE("a recording's terrain opens with the tags that a program with scenarios gave it") {
    detail::byte_writer writer;
    distance radius = 2_m;
    writer.bits(detail::number_for("radius"));
    detail::code(writer, radius);
    writer.bits(0);
    CHECK(detail::decoded<obstacle>(writer.written)->radius == 2_m);
}

TEST_CASE("a field that is listed is saved, hashed and checked") {
    const auto is_sound = [](const detail::later_route& value) {
        return detail::is_sound(value, {}, [](auto /*table*/) { return std::size_t{4}; });
    };
    detail::later_route used{{}, 5, 3};
    CHECK(detail::decoded<detail::later_route>(detail::written(used))->laps == 5);
    CHECK(stored_hash(used) != stored_hash(detail::later_route{}));
    CHECK(is_sound(used));
    CHECK_FALSE(is_sound({{}, 10, 3}));
    CHECK_FALSE(is_sound({{}, 5, 4}));
    CHECK(contains(detail::decoded<detail::route>(detail::written(used)).error(), "a newer one"));
}

TEST_CASE("a world from a release with fewer built-in attributes keeps its own attributes") {
    world fight{
        content_of(R"("attributes": [{"key": "armour", "base": 1}, {"key": "luck", "base": 2}])")};
    const actor_id hero = fight.spawn({});
    fight.set_attribute(hero, "luck", 77);

    detail::world_image image = detail::image_of(detail::state_of(fight));
    detail::content_outline& outline = image.outline;
    outline.attributes.erase(outline.attributes.begin() + --outline.built_in_attributes);
    --image.actors.at(0).actor.list<detail::base_attribute>().at(0).attribute;

    world loaded{fight.content()};
    REQUIRE(load_world(detail::encoded(detail::world_saves, image), loaded).error().empty());
    CHECK(present(loaded.find(hero)).attribute("armour") == fixed{1});
    CHECK(present(loaded.find(hero)).attribute("luck") == fixed{77});
}

TEST_CASE("what is derived stays out of the checksum and the save") {
    golden_fight fight = fuzz::fight_so_far();
    const std::uint64_t checksum = fight.checksum();
    const bytes saved = *save_world(fight, &fight.npcs);
    for (detail::actor_record& actor : detail::state_of(fight).actors.records()) {
        ++actor.speed;
        ++actor.max_health;
        actor.immobile = !actor.immobile;
        actor.in_motion = !actor.in_motion;
        actor.summary = {};
        actor.cast.timeline.due = {};
    }
    CHECK(fight.checksum() == checksum);
    CHECK(*save_world(fight, &fight.npcs) == saved);
}

TEST_CASE("an old recording stops where it first differs, or else plays on to its end") {
    const bytes recording = golden("kick-1.rec");
    content_def corrected = load_content(WINDUP_SOURCE_DIR "/examples/meadows/content.json")->def();
    corrected.skills[1].cooldown = 5_s;
    const bool keep_going = GENERATE(false, true);
    events seen;
    const result<replay_report> report =
        replay(recording, {.content = *compile(corrected), .keep_going = keep_going},
               default_rules{}, [&](const world& /*fight*/, std::span<const event> happened) {
                   seen.insert(seen.end(), happened.begin(), happened.end());
               });
    CHECK(to_string(present(report->difference)) ==
          "step 5, ending at 0.25 s: cooldowns of actor #1");
    CHECK(report->steps == (keep_going ? 60 : 5));
    CHECK(only(event_kind::damaged, seen).size() == (keep_going ? 1 : 0));
}

TEST_CASE("the datagrams of earlier protocols get wrong_protocol") {
    world fight = fuzz::fight_so_far();
    net_server server{fight};
    net_client client{fight.content(), fight.space().terrain()};
    const bytes heard = golden(GENERATE("wire-1.bin", "wire-2.bin"));
    std::array<int, 2> counts{};
    fuzz::for_each_datagram(heard, [&](fuzz::input datagram) {
        const bool is_a_clients = datagram.front() == 'w';
        ++counts[is_a_clients ? 0 : 1];
        CHECK((is_a_clients ? server.receive(server.connect(), datagram)
                            : client.receive(datagram, 0_s)) == net_fault::wrong_protocol);
    });
    CHECK(std::min(counts[0], counts[1]) >= 4);
}

} // namespace
} // namespace test
