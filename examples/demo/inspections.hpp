#pragma once

// Only a server knows threat lists and breakdowns, so it runs the inspectors and sends their rows.

#include "game.hpp"

#include <windup/net/server.hpp>
#include <windup/view/inspector.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace demo {

/// A row goes as its depth, label and text, between tabs. This follows the last.
inline constexpr std::string_view end_of_rows = ".";

inline inspector_row row_in(std::string_view line) {
    const std::string_view rest = line.substr(std::min<std::size_t>(line.size(), 2));
    const std::size_t tab = std::min(rest.find('\t'), rest.size());
    return {line.starts_with('0')   ? 0U
            : line.starts_with('1') ? 1U
                                    : 2U,
            plain_text(rest.substr(0, tab), 200), plain_text(rest.substr(tab), 1'000)};
}

/// An inspector for each client that has asked for one.
class inspections {
public:
    /// Unless it `is_allowed`, it only says so.
    inspections(bool is_allowed, actor_namer names)
        : is_allowed_{is_allowed}, names_{std::move(names)} {}

    void drop(world& fight, client_id client) {
        if (const auto leaving = open_.extract(client)) {
            leaving.mapped().choose(fight, {});
        }
    }

    /// After each step. It calls `send(client_id, line)` for the rows, four times a second.
    template <class Send>
    void update(world& fight, const net_server& server, std::span<const event> happened,
                Send send) {
        for (auto& [client, each] : open_) {
            each.update(fight, happened);
        }
        for (const auto& [from, said] : server.messages()) {
            const actor_id id{said.kind == inspect ? std::strtoull(said.body.c_str(), nullptr, 10)
                                                   : 0};
            if (id) {
                open_.try_emplace(from, names_)
                    .first->second.choose(fight, is_allowed_ ? id : actor_id{});
            } else if (said.kind == inspect) {
                drop(fight, from);
            }
        }
        if (fight.now() < next_) {
            return;
        }
        next_ = fight.now() + 250_ms;
        for (const auto& [client, each] : open_) {
            for (const inspector_row& row : each.rows(fight)) {
                send(client, fmt::format("{}\t{:.200}\t{:.400}", row.depth, row.label, row.text));
            }
            if (!is_allowed_) {
                send(client, "1\t\tStart windup-server with --inspect to see this.");
            }
            send(client, end_of_rows);
        }
    }

private:
    bool is_allowed_;
    actor_namer names_;
    std::map<client_id, inspector> open_;
    instant next_;
};

} // namespace demo
