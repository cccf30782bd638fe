#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "common/command.hpp"
#include "operations/sniff.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 2> kSniffForms = {"text", "json"};

// So that a word can be pasted into a shell.
std::string shell_quoted(const std::string& word) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char byte : word) quoted += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return quoted + '\'';
}

std::string words_of(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_boolean()) return value ? "yes" : "no";
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> words;
  for (const auto& item : value.items()) {
    words.push_back(value.is_object() ? fmt::format("{} {}", item.value().dump(), item.key())
                                      : shell_quoted(item.value()));
  }
  return fmt::to_string(fmt::join(words, value.is_object() ? ", " : " "));
}

// A line for each member that has something to say.
std::string text_of(Json input) {
  std::string lines = io::printable(words_of(input["file"])) + '\n';
  input.erase("file");
  for (const auto& member : input.items()) {
    if (member.value().empty()) continue;
    std::string name = member.key();
    std::ranges::replace(name, '_', ' ');
    lines += fmt::format("  {:<16}{}\n", name, io::printable(words_of(member.value())));
  }
  return lines;
}

class SniffCommand : public CommandWith<ops::SniffRequest> {
 public:
  void declare(Flags& flags) override {
    options_.declare_input(flags);
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kSniffForms,
                 [this](std::size_t index) { is_json_ = kSniffForms[index] == "json"; });
  }

  std::string examples() const override {
    return "  bitdoku sniff train.csv.gz\n"
           "  bitdoku sniff *.jsonl --to json";
  }

  int run(const Host& host) override {
    host.files.protect(request_.inputs());
    io::Output& output = host.files.open_text(request_.output_path);
    const std::string json = ops::to_json(ops::sniff(request_, {host.files}));
    if (is_json_.value_or(io::format_extension(request_.output_path) == ".json")) {
      output.write(json);
    } else {
      for (const Json& input : Json::parse(json)) output.write(text_of(input));
    }
    host.files.publish();
    return kExitSuccess;
  }

 private:
  std::optional<bool> is_json_;
};

}  // namespace

std::unique_ptr<Command> make_sniff_command() { return std::make_unique<SniffCommand>(); }

}  // namespace bitdoku::cli
