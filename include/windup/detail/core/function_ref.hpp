#pragma once

#include <type_traits>
#include <utility>

namespace windup::detail {

template <class Signature>
class function_ref;

/// Refers to a callable, which must outlast it.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
public:
    template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, function_ref>)
        // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it is constrained.
        function_ref(Callable&& callable)
        : callable_{&callable}, call_{[](const void* self, Arguments... arguments) -> Result {
              using held = std::remove_reference_t<Callable>;
              return static_cast<Result>((*const_cast<held*>(static_cast<const held*>(self)))(
                  std::forward<Arguments>(arguments)...));
          }} {}

    Result operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace windup::detail
