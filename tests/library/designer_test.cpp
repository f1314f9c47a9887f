// Content in several files, slips and their fixes, and priority lists.

#include "../support/helpers.hpp"

#include <windup/io/scenario_run.hpp>

#include <fstream>

namespace test {
namespace {

/// A folder that lasts as long as this does.
struct content_folder {
    std::filesystem::path root =
        std::filesystem::temp_directory_path() / fmt::format("windup-{}", std::random_device{}());

    content_folder() { std::filesystem::create_directory(root); }
    content_folder(const content_folder&) = delete;
    content_folder& operator=(const content_folder&) = delete;
    ~content_folder() { std::filesystem::remove_all(root); }

    void write(const std::string& name, std::string_view members) const {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream{root / name} << "{\"format\": 1,\n" << members << "}";
    }

    /// With the folder's own path left out.
    [[nodiscard]] std::string error() const {
        std::string text = load_content(root).error();
        const std::string prefix = (root / "").string();
        for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
            text.erase(at, prefix.size());
        }
        return text;
    }
};

constexpr std::string_view mana_part =
    R"("resources": [{"key": "mana", "max": 9}], "rules": {"attack": "jab"})";
constexpr std::string_view jab_part =
    R"("skills": [{"id": 1, "key": "jab", "level": 1, "cost": {"mana": 1}}])";

TEST_CASE_METHOD(content_folder, "a folder has the hash of the same content in one file") {
    write("z.json", mana_part);
    write("skills/deep/A.JSON", jab_part);
    write("more.json", R"("rules": {"queue_window_ms": 5})");
    write(".hidden.json", "nonsense");
    write("notes.txt", "nonsense");
    std::ofstream{root / "fight.json"} << R"({"content": ".", "until_ms": 1})";
    std::filesystem::create_directory_symlink(root, root / "loop");

    const content whole = content_of(fmt::format(
        R"({}, "resources": [{{"key": "mana", "max": 9}}], "rules": {{"attack": "jab", "queue_window_ms": 5}})",
        jab_part));
    REQUIRE(error().empty());
    CHECK(load_content(root)->hash() == whole.hash());
    CHECK(load_content_files({root / "z.json", root})->hash() == whole.hash());
    CHECK(load_scenario(root / "fight.json")->content.hash() == whole.hash());
}

TEST_CASE_METHOD(content_folder, "a fault in a folder names its own file, line and place") {
    write("a.json", fmt::format("{}, {}", mana_part, jab_part));
    write("b.json", R"("rules": {"attack": "jab", "hold_repeat_ms": 0}, "skills": [
        {"id": 2, "key": "hook", "level": 1, "reach": -1},
        {"id": 1, "key": "jab", "level": 1}])");
    CHECK(error() == R"(b.json:2: rules.attack: is also in a.json; keep one
b.json:2: rules.hold_repeat_ms: must be above 0
b.json:3: skills[0].reach (skill "hook"): must not be negative
b.json:4: skills[1].key (skill "jab"): is repeated: an earlier skill has it too, in a.json
b.json:4: skills[1].id (skill "jab"): 1 is repeated: the skill "jab" has it too, in a.json
)");
}

TEST_CASE_METHOD(content_folder, "a constant serves every file, and can be in only one") {
    write("a.json", R"("skills": [{"id": 1, "key": "s", "level": 1, "cast_ms": "beat"}])");
    write("b.json", R"("constants": {"beat": 250})");
    CHECK(load_content(root)->find_skill("s")->cast.length == 250_ms);
    write("c.json", R"("constants": {"beat": 300})");
    CHECK(contains(error(), "c.json:2: constants.beat: is also in b.json"));
}

TEST_CASE_METHOD(content_folder, "an empty folder, or one broken file, fails the whole load") {
    CHECK(contains(error(), "has no .json file of content"));
    CHECK(contains(load_scenario(root).error(), "is a folder"));
    write("a.json", jab_part);
    write("b.json", "[");
    CHECK(error().starts_with("b.json:2: is not valid JSON"));
    CHECK(load_content(root).problems().size() == 1);
}

TEST_CASE("a slip's message gives the fix") {
    const auto [keys, fix] = GENERATE(table<std::string, std::string>({
        {R"("cooldown_ms": "6s")", "write 6000, with no quotes or unit"},
        {R"("cooldown_ms": "1.5 Min")", "write 90000,"},
        {R"("hits": [{"effects": [{"do": "heal", "amount": 1, "per_level": " 6 "}]}])",
         "remove the quotes"},
        {R"("cooldown_ms": "6,000")", "no quotes, commas or unit"},
        {R"("cooldown_ms": 6s)", "a number has no unit"},
        {R"("reach": "140cm")", "write 1.4,"},
        {R"("reach": 1,4)", "decimals follow a point"},
        {R"("reach": .5)", "write a number as 0.5"},
        {R"("pressable": "true")", "with no quotes"},
        {R"("pressable": True)", "in lower case"},
        {R"("target": " Self ")", R"(did you mean "self"? Capitals and spaces count)"},
        {"\"target\": \"self\xc2\xa0\"", "Capitals and spaces count"},
        {R"("Cast_MS": 1)", R"(did you mean "cast_ms"? Capitals)"},
        {R"("reach": 1 "cast_ms": 1)", "is a comma or a bracket missing"},
        {R"("name": "kick)", "close the quotes"},
        {R"("hits": [{"at_ms": 1)", "a bracket missing"},
        {R"('reach': 1)", "straight double quotes"},
        {R"("groups": {"gcd": 1, "GCD": 1})", "spell them alike"},
        {R"("reach": 1}, {"id": 2, "key": "jab ", "level": 1)", "ends with a space; remove it"},
    }));
    const std::string error =
        parse_content(
            fmt::format(
                R"({{"format": 1, "skills": [{{"id": 1, "key": "kick", "level": 1, {}}}]}})", keys))
            .error();
    CAPTURE(keys, error);
    CHECK(contains(error, fix));
}

TEST_CASE("a priority list's choice of target must suit its skill") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {R"("skill": "mend", "choose": {})", R"(choose.who: must be "allies")"},
        {R"("skill": "jab", "choose": {})", "aims at the nearest enemy"},
        {R"("skill": "mend", "target": "ann", "choose": {"who": "allies"})", "place of target"},
        {R"("skill": "mend", "choose": {"who": "allies", "order": "weakest", "least": 1})",
         "place of order"},
    }));
    const std::string error = parse_scenario(R"({"until_ms": 1, "content": {"format": 1, "skills": [
        {"id": 1, "key": "jab", "level": 1}, {"id": 2, "key": "mend", "level": 1, "target": "ally"}]},
        "actors": [{"name": "ann", "priority": [{)" +
                                             line + "}]}]}")
                                  .error();
    CAPTURE(error);
    CHECK(contains(error, cause));
}

TEST_CASE("what pasting leaves is passed over, or named") {
    CHECK(parse_content("{\xc2\xa0\"format\":\xe2\x80\x8b 1}").problems().empty());
    CHECK(contains(parse_content("```json\n{\"format\": 1}\n```").error(), "remove the ``` lines"));
    CHECK(
        contains(parse_scenario(
                     R"({"content": {"format": 1, "skills": [{"id": 1, "key": "jab", "level": 1}]},
        "actors": [{"name": "ann"}], "until_ms": 1, "script": [{"actor": "ann", "press": "Jab"}]})")
                     .error(),
                 R"(script[0].press: there is no skill "Jab"; did you mean "jab"?)"));
}

} // namespace
} // namespace test
