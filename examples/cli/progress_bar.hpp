#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace windup::detail::program {

/// It draws only on a terminal, at most ten times a second, and rubs itself out.
class progress_bar {
public:
    progress_bar() = default;
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar() {
        if (is_drawn_) {
            fmt::print(stderr, "\r{:{}}\r", "", width + 40);
        }
    }

    void show(std::size_t done, std::size_t total) {
        if (is_terminal_ && clock::now() - shown_ > std::chrono::milliseconds{100}) {
            fmt::print(stderr, "\r[{:<{}}] {} of {} runs", std::string(done * width / total, '#'),
                       width, done, total);
            shown_ = clock::now();
            is_drawn_ = true;
        }
    }

private:
    using clock = std::chrono::steady_clock;

    static constexpr std::size_t width = 40;
    bool is_terminal_ = isatty(fileno(stderr)) != 0;
    clock::time_point shown_ = clock::now();
    bool is_drawn_ = false;
};

} // namespace windup::detail::program
