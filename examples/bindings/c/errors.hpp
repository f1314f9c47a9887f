#pragma once

// Inside the library an error is thrown. `guard` turns it into a result at the edge.

#include <windup/c/base.h>
#include <windup/combat/event.hpp>
#include <windup/core/result.hpp>
#include <windup/net/protocol.hpp>

#include <optional>
#include <span>
#include <string>

namespace windup::c {

/// One that was foreseen, and so has left nothing half done.
struct error {
    windup_result code = WINDUP_BAD_ARGUMENT;
    std::string cause{};
    refusal reason = refusal::none;
    net_fault fault = net_fault::none;
};

[[noreturn]] void fail(windup_result code, std::string_view subject, std::string_view cause);
[[noreturn]] void refuse(refusal reason);
[[noreturn]] void refuse(net_fault fault);
[[noreturn]] void reject(std::span<const problem> faults);

template <class Reason>
void expect_done(Reason reason) {
    if (reason != Reason::none) {
        refuse(reason);
    }
}

template <class T, class Reason>
T or_refuse(std::optional<T> found, Reason reason) {
    if (!found) {
        refuse(reason);
    }
    return *std::move(found);
}

/// Records the exception that is being handled as this thread's latest error.
windup_result report(const char* call) noexcept;

template <class Body>
windup_result guard(const char* call, Body body) noexcept {
    try {
        body();
        return WINDUP_OK;
    } catch (...) {
        return report(call);
    }
}

} // namespace windup::c
