// An area preview on a board of 1 m tiles. Its cells are merged into rectangles, so that a large
// area is a few quads.

#include <windup/view/outline.hpp>
#include <windup/windup.hpp>

#include <algorithm>
#include <iostream>

namespace tiles {

using namespace windup::literals;

constexpr std::size_t side = 21;

struct rectangle {
    std::size_t column = 0;
    std::size_t row = 0;
    std::size_t width = 1;
    std::size_t height = 1;
};

windup::position centre_of(std::size_t column, std::size_t row) {
    return {.x = 1_m * static_cast<int>(column), .z = 1_m * static_cast<int>(row)};
}

/// A line from a spot inside crosses an odd number of edges, which also leaves out a ring's hole.
bool is_inside(const windup::outline& loops, windup::position at) {
    bool inside = false;
    for (const std::vector<windup::position>& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const windup::position a = loop[i];
            const windup::position b = loop[(i + 1) % loop.size()];
            if ((a.z > at.z) != (b.z > at.z)) {
                const double along = (at.z - a.z).metres() / (b.z - a.z).metres();
                inside = inside != ((at.x - a.x).metres() < along * (b.x - a.x).metres());
            }
        }
    }
    return inside;
}

/// Joins each row's cells into runs, and each run to one just like it in the row before.
std::vector<rectangle> rectangles_of(const windup::outline& loops) {
    std::vector<rectangle> merged;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            rectangle run{column, row, 0};
            for (; column < side && is_inside(loops, centre_of(column, row)); ++column) {
                ++run.width;
            }
            const auto before = std::find_if(merged.begin(), merged.end(), [&](rectangle each) {
                return each.column == run.column && each.width == run.width &&
                       each.row + each.height == row;
            });
            if (before != merged.end()) {
                ++before->height;
            } else if (run.width != 0) {
                merged.push_back(run);
            }
        }
    }
    return merged;
}

/// A letter for each quad.
void draw(std::string_view name, const std::vector<rectangle>& quads) {
    std::vector<std::string> rows(side, std::string(side, '.'));
    std::size_t cells = 0;
    for (std::size_t i = 0; i < quads.size(); ++i) {
        const rectangle& quad = quads[i];
        for (std::size_t row = quad.row; row < quad.row + quad.height; ++row) {
            rows[row].replace(quad.column, quad.width, quad.width, static_cast<char>('a' + i % 26));
        }
        cells += quad.width * quad.height;
    }
    std::cout << name << ": " << cells << " cells in " << quads.size() << " quads\n";
    for (const std::string& row : rows) {
        std::cout << row << '\n';
    }
}

windup::skill_def skill_of(std::uint32_t id, std::string key, const windup::area_def& area) {
    return {.id = windup::skill_id{id},
            .key = std::move(key),
            .level = 1,
            .target = windup::target_mode::point,
            .reach = 20_m,
            .hits = {{.area = area, .effects = {windup::damage{10}}}}};
}

} // namespace tiles

int main() {
    using namespace tiles;
    constexpr auto aimed = windup::area_centre::point;
    const auto content = windup::compile(
        {.skills = {
             skill_of(1, "blast", {.radius = 8.3_m, .centre = aimed}),
             skill_of(2, "halo",
                      {.shape = windup::area_shape::ring,
                       .radius = 5.5_m,
                       .inner = 2.5_m,
                       .centre = aimed}),
             skill_of(3, "beam",
                      {.shape = windup::area_shape::line, .length = 15.5_m, .width = 5_m})}});
    windup::world world{*content};
    const windup::position caster = centre_of(2, 10);
    const windup::actor_id hero = world.spawn({.at = caster});
    for (const windup::skill& each : content->skills()) {
        draw(each.def->key,
             rectangles_of(windup::outline_of(world, hero, each.id, caster, centre_of(10, 10))));
    }
}
