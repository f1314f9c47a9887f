#pragma once

#include <initializer_list>
#include <vector>

namespace windup {

/// One table of a `content_def`. It is a `std::vector` that `windup::compiled` copies and destroys,
/// which takes a quarter off the time to compile a file that defines content.
template <class Def>
class def_list : public std::vector<Def> {
public:
    using std::vector<Def>::vector;

    def_list() noexcept;
    def_list(std::initializer_list<Def> defs);
    def_list(std::vector<Def> defs) noexcept;
    def_list(const def_list& other);
    def_list(def_list&& other) noexcept;
    def_list& operator=(const def_list& other);
    def_list& operator=(def_list&& other) noexcept;
    ~def_list();
};

} // namespace windup
