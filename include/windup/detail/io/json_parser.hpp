#pragma once

#include <windup/detail/io/json_dialect.hpp>
#include <windup/detail/io/json_value.hpp>
#include <windup/detail/io/slips.hpp>
#include <windup/detail/io/source_text.hpp>

#include <nlohmann/json.hpp>

#include <iterator>

namespace windup::detail {

WINDUP_API std::string valid_text(std::string_view raw) {
    return nlohmann::json::parse(
        nlohmann::json(raw).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

/// Walks a text, and tells someone else how far the parser has read.
struct reporting_cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    std::size_t* letters_read = nullptr;

    reference operator*() const { return *at; }
    reporting_cursor& operator++() {
        ++at;
        ++*letters_read;
        return *this;
    }
    friend bool operator==(reporting_cursor a, reporting_cursor b) { return a.at == b.at; }
};

/// Builds a `json_file` from nlohmann/json's SAX events.
class tree_builder {
public:
    explicit tree_builder(std::string_view text) : text_{text} {}

    result<json_file> parse(std::string name) {
        file_.name = fault_.file = std::move(name);
        const std::string strict = to_strict_json(text_);
        if (strict.find_first_not_of(" \t\r\n") == std::string::npos) {
            fail("is empty");
        } else if (nlohmann::json::sax_parse(
                       reporting_cursor{strict.data(), &read_},
                       reporting_cursor{strict.data() + strict.size(), &read_}, this)) {
            return std::move(file_);
        }
        return std::vector{std::move(fault_)};
    }

    bool null() { return add(json_kind::null, "null"); }
    bool boolean(bool value) { return add(json_kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t /*value*/) { return add_number(); }
    bool number_unsigned(std::uint64_t /*value*/) { return add_number(); }
    bool number_float(double /*value*/, const std::string& /*digits*/) { return add_number(); }
    bool string(const std::string& value) { return add(json_kind::text, value); }
    bool binary(const nlohmann::json::binary_t& /*raw*/) { return fail("is not text"); }
    bool start_object(std::size_t /*size*/) { return open(json_kind::object); }
    bool start_array(std::size_t /*size*/) { return open(json_kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        next_ = {.key = name, .line = line()};
        return true;
    }

    bool parse_error(std::size_t /*at*/, const std::string& token, const std::exception& error) {
        std::string why = error.what();
        why.erase(0, why.find(" - ") == std::string::npos ? 0 : why.find(" - ") + 3);
        why.erase(least(why.find("; last read"), why.size()));
        const std::string_view rest =
            text_.substr(least(most<std::size_t>(read_, 1) - 1, text_.size()));
        const bool is_utf8 = valid_text(text_) == text_;
        return fail(concat({"is not valid JSON: ", why,
                            is_utf8 ? syntax_fix(token, rest) : "; save the file as UTF-8"}));
    }

private:
    /// The line of the last letter read. A line ends at LF, CRLF or a lone CR.
    std::uint32_t line() {
        for (; counted_ + 1 < read_; ++counted_) {
            const char letter = text_[counted_];
            line_ += letter == '\n' || (letter == '\r' && text_[counted_ + 1] != '\n') ? 1U : 0U;
        }
        return line_;
    }

    bool add(json_kind kind, std::string_view letters = {}) {
        next_.kind = kind;
        next_.text = letters;
        next_.line = next_.line == 0 ? line() : next_.line;
        (open_.empty() ? file_.root : open_.back()->items.emplace_back()) =
            std::exchange(next_, {});
        return true;
    }

    /// The parser has read one letter past the number, unless the file ends there.
    bool add_number() {
        const std::size_t last = text_.find_last_of(word_letters, read_ - 1);
        const std::size_t first = text_.find_last_not_of(word_letters, last) + 1;
        return add(json_kind::number, text_.substr(first, last + 1 - first));
    }

    bool open(json_kind kind) {
        if (open_.size() == limits::file_nesting) {
            return fail("is nested deeper than the limit of 64");
        }
        add(kind);
        open_.push_back(open_.empty() ? &file_.root : &open_.back()->items.back());
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    bool fail(std::string cause) {
        fault_.line = line();
        fault_.cause = std::move(cause);
        return false;
    }

    std::string_view text_;
    std::size_t read_ = 0;
    std::size_t counted_ = 0;
    std::uint32_t line_ = 1;
    json_file file_;
    json_value next_;
    /// The lists and objects that have not been closed. Only the last gains items.
    std::vector<json_value*> open_;
    problem fault_;
};

WINDUP_API result<json_file> parse_json(std::string_view raw, std::string name) {
    if (raw.size() > limits::file_bytes) {
        return std::vector<problem>{{.file = std::move(name), .cause = too_large}};
    }
    const std::string text = to_utf8(raw);
    return tree_builder{text}.parse(std::move(name));
}

} // namespace windup::detail
