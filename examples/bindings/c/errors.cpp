#include "errors.hpp"

#include <windup/core/version.hpp>

#include <array>
#include <cstdio>

namespace windup::c {
namespace {

/// It has no destructor, since MinGW runs those of thread-locals on freed memory.
struct latest_error {
    std::array<char, 8'192> text{};
    refusal reason = refusal::none;
    net_fault fault = net_fault::none;
};

thread_local latest_error latest;

windup_result record(const char* call, windup_result code, const char* cause) {
    std::snprintf(latest.text.data(), latest.text.size(), "%s: %s", call, cause);
    return code;
}

template <class Enum>
const char* name_for(std::int32_t value) {
    return value < 0 || value > UINT8_MAX ? "?" : to_string(static_cast<Enum>(value)).data();
}

} // namespace

void fail(windup_result code, std::string_view subject, std::string_view cause) {
    throw error{code, printable(subject).append(" ").append(cause)};
}

void refuse(refusal reason) {
    throw error{WINDUP_REFUSED, std::string{to_string(reason)}, reason};
}

void refuse(net_fault fault) {
    throw error{WINDUP_REFUSED, std::string{to_string(fault)}, {}, fault};
}

void reject(std::span<const problem> faults) {
    constexpr std::size_t room = sizeof latest.text / 2;
    std::string text;
    for (; !faults.empty() && text.size() < room; faults = faults.subspan(1)) {
        text.append(text.empty() ? "" : "\n").append(to_string(faults.front()));
    }
    if (!faults.empty()) {
        text.append("\nand ").append(std::to_string(faults.size())).append(" more");
    }
    throw error{WINDUP_BAD_DATA, text};
}

windup_result report(const char* call) noexcept {
    latest.reason = {};
    latest.fault = {};
    try {
        throw;
    } catch (const error& foreseen) {
        latest.reason = foreseen.reason;
        latest.fault = foreseen.fault;
        return record(call, foreseen.code, foreseen.cause.c_str());
    } catch (const std::exception& other) {
        return record(call, WINDUP_FAILED, other.what());
    } catch (...) {
        return record(call, WINDUP_FAILED, "a callback threw an exception");
    }
}

} // namespace windup::c

const char* windup_last_error() {
    return windup::c::latest.text.data();
}

windup_refusal windup_last_refusal() {
    return static_cast<windup_refusal>(windup::c::latest.reason);
}

windup_fault windup_last_fault() {
    return static_cast<windup_fault>(windup::c::latest.fault);
}

const char* windup_version() {
    return windup::version.data();
}

const char* windup_refusal_name(windup_refusal reason) {
    return windup::c::name_for<windup::refusal>(reason);
}

const char* windup_event_kind_name(windup_event_kind kind) {
    return windup::c::name_for<windup::event_kind>(kind);
}

const char* windup_fault_name(windup_fault fault) {
    return windup::c::name_for<windup::net_fault>(fault);
}
