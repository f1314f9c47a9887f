#pragma once

// Plays the cases in tests/golden/format-*. A case is a .txt file. Its first line says what to
// load, and the rest is what must come of it:
//
//     content CONTENT
//     world SAVE CONTENT
//     actor SAVE CONTENT      SAVE's twin, which ends in .json, must do the same
//     recording FILE
//
// Released cases depend on everything here, so it is frozen. Add a kind of case to do more.

#include "state_text.hpp"

#include <windup/io/json.hpp>
#include <windup/save/replay.hpp>
#include <windup/save/world_save.hpp>

#include <filesystem>
#include <sstream>
#include <stdexcept>

namespace test::golden_cases {

using namespace windup;
using std::filesystem::path;

inline constexpr duration tick = 50_ms;

template <class Value>
Value or_throw(result<Value> made) {
    if (!made) {
        throw std::runtime_error{made.error()};
    }
    return *std::move(made);
}

inline std::string text_in(const path& file) {
    return or_throw(detail::read_file(file));
}

inline bytes bytes_in(const path& file) {
    const std::string text = text_in(file);
    return {text.begin(), text.end()};
}

/// A save holds no terrain, so every one was made on this.
inline terrain ground() {
    const auto at = [](distance x, distance z) { return position{.x = x, .z = z}; };
    return or_throw(terrain::build(
        {.walls = {{at(-3.3_m, 1.7_m), at(2.9_m, 4.1_m)}},
         .obstacles = {{at(3.5_m, -2.25_m), 0.8_m}},
         .blocked = {{{at(-12_m, -12_m), at(12_m, -11_m), at(11_m, -8_m), at(-9_m, -8.5_m)}}}}));
}

/// A loaded world. Its only inputs are the commands that were queued in the save, and its NPCs.
struct loaded_world {
    world fight;
    npc_director npcs;
    std::size_t dropped = 0;

    loaded_world(const bytes& saved, const content& definitions) : fight{definitions, ground()} {
        dropped = or_throw(load_world(saved, fight, &npcs)).dropped.size();
    }

    std::vector<event> play(duration length) {
        std::vector<event> all;
        for (const instant end = fight.now() + length; fight.now() < end;) {
            const std::span<const event> happened = fight.step(tick);
            all.insert(all.end(), happened.begin(), happened.end());
            npcs.update(fight, happened);
        }
        return all;
    }
};

/// The first events in full, and checkpoints that cover all events and the state.
class event_log {
public:
    void add(std::span<const event> happened) {
        for (const event& each : happened) {
            const std::string line = state_text::show(each);
            text_ += ++count_ <= shown ? line : "";
            hash_ = fnv_1a(line, hash_);
        }
    }

    void add_checkpoint(const world& fight) {
        text_ += fmt::format("by {}: {} events, hash {:016x}, state {:016x}\n",
                             state_text::show(fight.now()), count_, hash_,
                             fnv_1a(state_text::show(fight), fnv_start));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    static constexpr std::size_t shown = 160;
    static constexpr std::uint64_t fnv_start = 0xcbf29ce484222325U;

    static std::uint64_t fnv_1a(std::string_view text, std::uint64_t hash) {
        for (const char letter : text) {
            hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
        }
        return hash;
    }

    std::string text_;
    std::size_t count_ = 0;
    std::uint64_t hash_ = fnv_start;
};

inline std::string world_outcome(loaded_world game) {
    const std::string at_first = state_text::show(game.fight);
    event_log log;
    for (int part = 0; part < 16; ++part) {
        log.add(game.play(500_ms));
        log.add_checkpoint(game.fight);
    }
    return at_first + log.text();
}

/// The actor comes back after a moment offline, and tries each of its skills on a dummy.
inline std::string actor_outcome(const saved_actor& saved, const content& definitions) {
    world fight{definitions, ground(), {.start = instant{} + 100_s, .seed = 7}};
    const loaded_actor loaded = or_throw(load_actor(fight, saved, {.offline = 50_ms}));
    const std::string at_first =
        fmt::format("dropped={}\n", loaded.dropped.size()) + state_text::show(fight);
    const actor_id dummy =
        fight.spawn({.team = 9, .health = 9'000, .at = {saved.at.x + 1_m, {}, saved.at.z}});
    event_log log;
    for (const skill_id each : fight.find(loaded.id)->usable_skills()) {
        fight.submit(loaded.id, press{each, dummy});
        log.add(fight.step(600_ms));
    }
    log.add_checkpoint(fight);
    return at_first + log.text();
}

inline std::string recording_outcome(const bytes& recorded) {
    event_log log;
    int steps = 0;
    const auto watch = [&](const world& fight, std::span<const event> happened) {
        log.add(happened);
        if (++steps % 10 == 0) {
            log.add_checkpoint(fight);
        }
    };
    const replay_report report =
        or_throw(replay(recorded, {.keep_going = true}, default_rules{}, watch));
    return fmt::format("steps={}\n", report.steps) +
           (report.difference ? "differs at " + to_string(*report.difference) + "\n" : "") +
           log.text();
}

struct golden_case {
    path file;
    std::string heading;
    /// Empty for a case that is yet to be written.
    std::string expected;
    std::string kind;
    path subject;
    path content_file;

    explicit golden_case(path where) : file{std::move(where)} {
        const std::string text = text_in(file);
        heading = text.substr(0, text.find('\n'));
        expected = text.substr(std::min(heading.size() + 1, text.size()));
        std::string first;
        std::string second;
        std::istringstream{heading} >> kind >> first >> second;
        subject = file.parent_path() / first;
        content_file = file.parent_path() / (second.empty() ? first : second);
    }

    [[nodiscard]] content definitions() const { return or_throw(load_content(content_file)); }

    [[nodiscard]] std::string outcome() const {
        if (kind == "content") {
            const content made = definitions();
            return fmt::format("hash={:016x}\nclient_hash={:016x}\n", made.hash(),
                               made.client_hash());
        }
        if (kind == "world") {
            const loaded_world game{bytes_in(subject), definitions()};
            return fmt::format("dropped={}\n", game.dropped) + world_outcome(game);
        }
        if (kind == "actor") {
            return actor_outcome(or_throw(actor_from_bytes(bytes_in(subject))), definitions());
        }
        if (kind == "recording") {
            return recording_outcome(bytes_in(subject));
        }
        throw std::runtime_error{"there is no kind of case called " + kind};
    }
};

/// Those of every format, in order of path.
inline std::vector<golden_case> cases_below(const path& root) {
    std::vector<path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
        if (entry.path().extension() == ".txt" &&
            entry.path().parent_path().filename().string().starts_with("format-")) {
            files.push_back(entry.path());
        }
    }
    std::sort(files.begin(), files.end());
    return {files.begin(), files.end()};
}

} // namespace test::golden_cases
