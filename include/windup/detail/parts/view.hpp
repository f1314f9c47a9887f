#pragma once

// Hotbars, bars, tooltips, outlines, the combat log and the inspector.

#include <windup/detail/view/bar_definitions.hpp>
#include <windup/detail/view/hotbar_definitions.hpp>
#include <windup/detail/view/inspector_definitions.hpp>
#include <windup/detail/view/log_definitions.hpp>
#include <windup/detail/view/outline_definitions.hpp>
#include <windup/detail/view/part_lister.hpp>
#include <windup/detail/view/tooltip_text.hpp>
