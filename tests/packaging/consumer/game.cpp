#include <windup/windup.hpp>

#if defined(OPTS_IN)
#include <windup/io/format.hpp>
#include <windup/io/json.hpp>
#endif

int main() {
    using namespace windup::literals;
    const windup::cooldown_spec dash{.id = windup::skill_id{1}, .length = 2_s};
    windup::cooldowns timers;
    bool works =
        timers.try_use(dash, {}) && timers.ready_in(dash, windup::instant{500_ms}) == 1500_ms;
#if defined(OPTS_IN)
    works = works && fmt::format("{}", dash.length) == "2 s" &&
            windup::parse_content(R"({"format": 1})");
#endif
    return works ? 0 : 1;
}
