#pragma once

#include <windup/content/content_def.hpp>

namespace windup {

template <class Def>
def_list<Def>::def_list() noexcept = default;

template <class Def>
def_list<Def>::def_list(std::initializer_list<Def> defs) : std::vector<Def>(defs) {}

template <class Def>
def_list<Def>::def_list(std::vector<Def> defs) noexcept : std::vector<Def>(std::move(defs)) {}

template <class Def>
def_list<Def>::def_list(const def_list& other) = default;

template <class Def>
def_list<Def>::def_list(def_list&& other) noexcept = default;

template <class Def>
def_list<Def>& def_list<Def>::operator=(const def_list& other) = default;

template <class Def>
def_list<Def>& def_list<Def>::operator=(def_list&& other) noexcept = default;

template <class Def>
def_list<Def>::~def_list() = default;

#if defined(WINDUP_COMPILED)
template class def_list<resource_def>;
template class def_list<attribute_def>;
template class def_list<school_def>;
template class def_list<diminishing_def>;
template class def_list<status_def>;
template class def_list<skill_def>;
template class def_list<class_def>;
template class def_list<race_def>;
template class def_list<item_def>;
template class def_list<faction_def>;
template class def_list<npc_def>;
template class def_list<constant_def>;
template class def_list<global_def>;
#endif

} // namespace windup
