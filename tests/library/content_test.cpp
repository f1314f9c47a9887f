// Loading, validation and the two hashes.

#include "../support/helpers.hpp"

#include <windup/io/json.hpp>

namespace test {

content content_of(std::string_view members) {
    const auto parsed = parse_content(fmt::format(R"({{"format": 1, {}}})", members));
    INFO(parsed.error());
    REQUIRE(parsed.problems().empty());
    return *parsed;
}

namespace {

std::string with_skill(std::string_view keys) {
    return fmt::format(R"({{"format": 1, "resources": [{{"key": "mana", "max": 9}}],
        "skills": [{{"id": 1, "key": "kick", "level": 1, {}}}]}})",
                       keys);
}

TEST_CASE("every fault in a file is reported in one go, with its place and cause") {
    const auto loaded = parse_content(R"({"format": 1, "skills": [
        {"id": 1, "key": "kick", "level": 2, "cooldwn_ms": 6000,
         "cast_ms": 1000, "cast_ms": 1000, "hits": [{"at_ms": 1200}]},
        {"id": 1, "key": "bash", "reach": -1},
        {"key": "slam", "level": 1, "cooldown_ms": NaN, "cooldown_of": "bosh"}]})",
                                      "skills.json");
    CHECK(
        loaded.error() ==
        R"(skills.json:2: skills[0].cooldwn_ms (skill "kick"): is not a known key; did you mean "cooldown_ms"?
skills.json:3: skills[0].cast_ms (skill "kick"): is given twice
skills.json:3: skills[0].hits[0].at_ms (skill "kick"): the hit at 1200 ms falls after the cast ends, at 1000 ms
skills.json:4: skills[1].level (skill "bash"): is missing
skills.json:4: skills[1].reach (skill "bash"): must not be negative
skills.json:4: skills[1].id (skill "bash"): 1 is repeated: the skill "kick" has it too
skills.json:5: skills[2].cooldown_ms (skill "slam"): must be a finite number, not NaN
skills.json:5: skills[2].id (skill "slam"): is missing
skills.json:5: skills[2].cooldown_of (skill "slam"): there is no skill "bosh"; did you mean "bash"?
)");
}

TEST_CASE("one slip in a skill gives one problem, which names it") {
    const auto [keys, cause] = GENERATE(table<std::string, std::string>({
        {R"("cooldown_of": "kick")", "is circular"},
        {R"("pressable": "true")", "with no quotes"},
        {R"("cooldown_ms": "6s")", "must be a number of milliseconds"},
        {R"("cooldown_ms": 0.0001)", "at most three decimals"},
        {R"("cooldown_ms": 1e999)", "must be a finite number"},
        {R"("cooldown_ms": -Infinity)", "must be a finite number"},
        {R"("cooldown_ms": 1e30)", "is past the limit of 315360000000 ms"},
        {R"("cooldown_ms": [])", "must have a value for rank 1"},
        {R"("cast_ms": [], "hits": [{"at_ms": 500}])", "must have a value for rank 1"},
        {R"("hits": [{"times": []}])", "must have a value for rank 1"},
        {R"("charges": 0)", "must be above 0"},
        {R"("charges": 1.5)", "must be a whole number"},
        {R"("charges": 4294967297)", "is past the limit of 10000"},
        {R"("cost": {"mama": 1})", R"(there is no resource "mama"; did you mean "mana"?)"},
        {R"("cost": {"mana": 2000000001})", "is past the limit of 2000000000"},
        {R"("groups": {"gcd": 1, "gcd": 2})", "is given twice"},
        {R"("target": "Self")", R"(did you mean "self"?)"},
        {R"("hits": {})", "must be a list"},
        {R"("hits": [{"times": 2}])", "every_ms (skill \"kick\"): must be above 0"},
        {R"("cast_ms": 9, "hits": [{"every_ms": 5, "times": 3}])", "the hit at 10 ms falls after"},
        {R"("hits": [{"effects": [{"do": "damge"}]}])", R"(did you mean "damage"?)"},
        {R"("hits": [{"effects": [{"amount": 1}]}])", "do (skill \"kick\"): is missing"},
        {R"("hits": [{"effects": [{"do": "push"}]}])", "distance (skill \"kick\"): is missing"},
        {R"("look": {"glow": "green"})", "#rrggbb"},
    }));
    const auto loaded = parse_content(with_skill(keys));
    CAPTURE(keys, loaded.error());
    CHECK(loaded.problems().size() == 1);
    CHECK(contains(loaded.error(), cause));
}

TEST_CASE("a file that is not content is refused with its cause") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"", "is empty"},
        {"[]", "must be an object"},
        {"{}", "add \"format\": 1"},
        {R"({"format": 2, "novelty": 1})", "this release reads format 1"},
        {"{\"format\": 1,\n\n\"skills\": [}", ":3: is not valid JSON"},
        {R"({"format": 1} {"format": 1})", "is not valid JSON"},
        {std::string{"{\"format\": 1}\0x", 15}, "is not valid JSON"},
        {"{\"format\": 1, \"caf\xe9\": 1}", "save the file as UTF-8"},
        {std::string(100'000, '['), "nested deeper than the limit of 64"},
    }));
    const std::string error = parse_content(text).error();
    CAPTURE(error);
    CHECK(contains(error, cause));
}

TEST_CASE("a file that is missing or too large is refused by name") {
    CHECK(contains(load_content("absent.json").error(), "absent.json: cannot be opened"));

    CHECK(contains(parse_content(std::string(limits::file_bytes + 1, ' ')).error(), "64 MiB"));
}

TEST_CASE("files load as people save them") {
    const std::string plain = with_skill(R"("name": "Tritt 踢 // ,]", "cooldown_ms": 6000)");
    const auto spelled = [](std::string_view time) {
        return with_skill(fmt::format(R"("name": "Tritt 踢 // ,]", "cooldown_ms": {})", time));
    };
    const std::string text =
        GENERATE_COPY("\xef\xbb\xbf" + plain, "// note\r\n" + plain + "\r\n", spelled("6000.0"),
                      spelled("6e3"), spelled("60000E-1"), spelled("/* six */ 6000, // seconds\n"));
    const auto loaded = parse_content(text);
    CAPTURE(text, loaded.error());
    REQUIRE(loaded.problems().empty());
    CHECK(loaded->hash() == parse_content(plain)->hash());
    CHECK(loaded->find_skill("kick")->def->name == "Tritt 踢 // ,]");
}

TEST_CASE("UTF-16 loads the same as UTF-8") {
    std::string wide = "\xff\xfe";
    for (const char letter : with_skill(R"("reach": 1.4)")) {
        wide += {letter, '\0'};
    }
    CHECK(parse_content(wide)->hash() == parse_content(with_skill(R"("reach": 1.4)"))->hash());
}

skill_def kick_def() {
    return {.id = skill_id{2},
            .key = "kick",
            .level = 2,
            .cooldown = 6_s,
            .cast = 2150_ms,
            .reach = 1.4_m,
            .hits = {{.at = 1200_ms, .effects = {push{3_m}, damage{10}, heal{1}}}}};
}

TEST_CASE("C++ and JSON give the same content, through the same validation") {
    CHECK(compile({.skills = {kick_def()}})->hash() == content_of(R"("skills": [
        {"id": 2, "key": "kick", "level": 2, "cooldown_ms": 6000, "cast_ms": 2150, "reach": 1.4,
         "hits": [{"at_ms": 1200, "effects": [{"do": "push", "distance": 3},
                  {"do": "damage", "amount": 10}, {"do": "heal", "amount": 1}]}]}])")
                                                           .hash());
    skill_def broken = kick_def();
    broken.cooldown = -1_s;
    CHECK(compile({.skills = {broken}}).error() ==
          "skills[0].cooldown_ms (skill \"kick\"): must not be negative\n");
    broken.cooldown = number<duration>{std::vector<duration>{}};
    CHECK(contains(compile({.skills = {broken}}).error(), "a value for rank 1"));
}

TEST_CASE("a table of definitions is used as any vector is") {
    std::vector<skill_def> skills{kick_def()};
    content_def def{.skills = skills};
    const content_def copy = def;
    def.skills = {skills.begin(), skills.end()};
    def.skills = {};
    CHECK((def.skills.empty() && copy.skills.size() == 1));
    std::vector<skill_def>& same = def.skills;
    same.swap(skills);
    CHECK(compile(def)->hash() == compile(copy)->hash());
}

TEST_CASE("a short key gets no suggestion that shares only a letter with it") {
    const std::string error = parse_content(with_skill(R"("cd": 6000)")).error();
    CHECK((contains(error, "is not a known key") && !contains(error, "did you mean")));
}

TEST_CASE("amounts change the full hash alone, and a cooldown changes both") {
    const content before = *compile({.skills = {kick_def()}});
    skill_def changed = kick_def();
    changed.hits[0].effects = {push{3_m}, damage{11, 5}, heal{2}};
    const content stronger = *compile({.skills = {changed}});
    CHECK(stronger.hash() != before.hash());
    CHECK(stronger.client_hash() == before.client_hash());

    changed = kick_def();
    changed.cooldown = 6_s + 1_us;
    const content slower = *compile({.skills = {changed}});
    CHECK(slower.hash() != before.hash());
    CHECK(slower.client_hash() != before.client_hash());
}

TEST_CASE("the order of skills changes no hash, and the order of effects does") {
    const skill_def other{.id = skill_id{9}, .key = "other", .level = 1};
    const std::uint64_t hash = compile({.skills = {kick_def(), other}})->hash();
    CHECK(compile({.skills = {other, kick_def()}})->hash() == hash);
    skill_def swapped = kick_def();
    std::swap(swapped.hits[0].effects[0], swapped.hits[0].effects[1]);
    CHECK(compile({.skills = {swapped, other}})->hash() != hash);
}

TEST_CASE("65,535 skills load, in one long line of shared cooldowns") {
    content_def def;
    for (std::uint32_t i = 0; i < 65'535; ++i) {
        def.skills.push_back(
            {.id = skill_id{UINT32_MAX - i}, .key = std::to_string(i), .level = 1});
        if (i + 1 < 65'535) {
            def.skills.back().cooldown_of = std::to_string(i + 1);
        }
    }
    const content many = *compile(std::move(def));
    CHECK(many.find(skill_id{UINT32_MAX})->cooldown.id == many.find_skill("65534")->id);
    CHECK(many.find(skill_id{1}) == nullptr);
}

TEST_CASE("a reach wider than the world means everywhere") {
    CHECK(parse_content(with_skill(R"("reach": 4294967295)"))->skills()[0].reach == everywhere);
}

} // namespace
} // namespace test
