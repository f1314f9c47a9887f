#pragma once

#include <windup/combat/attributes.hpp>

namespace windup::detail {

inline note_key combo_key(const arena_base& arena, const skill& any_stage) {
    return {topic::combo, 0, arena.skill_at(any_stage.inner.root).id.value};
}

/// The note of a combo that is under way. Null if its key would start it again.
WINDUP_APART inline const note* open_combo(const arena_base& arena, const actor_record& actor,
                                           const skill& root) {
    const note* chain =
        root.def->combo ? arena.actors.extras.find_note(actor, combo_key(arena, root)) : nullptr;
    if (chain == nullptr || arena.now > chain->until() || chain->count < 1 ||
        magnitude(chain->count) > root.def->combo->stages.size()) {
        return nullptr;
    }
    const skill& next = arena.skill_at(root.def->combo->stages[as_size(chain->count - 1)].index());
    return actor.level < next.level ? nullptr : chain;
}

/// The skill that a key stands for, which for the attack is the weapon's.
WINDUP_INLINE const skill& skill_for_key(const arena_base& arena, const actor_record& actor,
                                         std::uint32_t pressed) {
    const item_def* weapon =
        arena.skill_at(pressed).inner.is_attack && arena.actors.extras.may_have(actor, topic::gear)
            ? weapon_of(arena, actor)
            : nullptr;
    return arena.skill_at(weapon == nullptr ? pressed
                                            : arena.skill_at(weapon->attack.index()).inner.root);
}

/// The skill that a key gives now.
WINDUP_INLINE const skill& stage_of(const arena_base& arena, const actor_record& actor,
                                    std::uint32_t pressed) {
    const skill& root = skill_for_key(arena, actor, pressed);
    const note* chain = root.inner.plain ? nullptr : open_combo(arena, actor, root);
    return chain == nullptr
               ? root
               : arena.skill_at(root.def->combo->stages[as_size(chain->count - 1)].index());
}

/// A stage has started. Its window stays open until `close_stage`.
inline void begin_stage(arena_base& arena, const actor_record& actor, const skill& used) {
    if (arena.skill_at(used.inner.root).def->combo) {
        const note* chain = arena.actors.extras.find_note(actor, combo_key(arena, used));
        const std::int32_t before = used.def->combo || chain == nullptr ? 0 : chain->count;
        arena.actors.extras.write_note(actor, {combo_key(arena, used), never.us(), before + 1});
    }
}

inline void close_stage(arena_base& arena, const actor_record& actor, const skill& used,
                        instant as_of) {
    const std::optional<combo_def>& combo = arena.skill_at(used.inner.root).def->combo;
    if (const note* chain =
            combo ? arena.actors.extras.find_note(actor, combo_key(arena, used)) : nullptr) {
        arena.actors.extras.write_note(actor,
                                       {chain->key, (as_of + combo->window).us(), chain->count});
    }
}

} // namespace windup::detail
