#include "options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "bytes/output.hpp"
#include "core/error.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::size_t kLargestBatch = 1 << 16;
constexpr std::array<std::string_view, 4> kIsaChoices = {"auto", "portable", "avx2", "avx512"};

std::pair<std::string, std::string> split_pair(const std::string& text, std::string_view separators,
                                               std::string_view example) {
  const std::size_t at = text.find_first_of(separators);
  if (at == std::string::npos) throw Error(fmt::format("\"{}\" is not like {}", text, example));
  return {text.substr(0, at), text.substr(at + 1)};
}

Shard parse_shard(const std::string& text) {
  const auto [index, count] = split_pair(text, "/", "2/8");
  const std::uint64_t shards = parse_integer(count, 1, 1U << 30);
  return {parse_integer(index, 1, shards), shards};
}

// Our own values are written unquoted, so the delimiter must be in none of them.
char parse_delimiter(const std::string& text) {
  if (text == "\t" || text == "\\t" || text == "tab") return '\t';
  const bool is_mark = text.size() == 1 && (text[0] == ' ' || std::ispunct(text[0] & 0xff) != 0);
  if (is_mark && text.find_first_of("\".-") == std::string::npos) return text[0];
  throw Error("give \"tab\", or one punctuation mark other than a quote, a dot or a hyphen");
}

char parse_blank(const std::string& text) {
  const bool is_printable = text.size() == 1 && std::isprint(text[0] & 0xff) != 0;
  if (is_printable && text.find_first_of("123456789\"\\") == std::string::npos) return text[0];
  throw Error("give one character other than 1 to 9, a quote or a backslash");
}

TableFormat format_for(const std::string& extension) {
  if (extension == ".jsonl" || extension == ".ndjson") return TableFormat::kJsonLines;
  if (extension == ".json") return TableFormat::kJson;
  if (extension == ".txt" || extension == ".sdm") return TableFormat::kLine;
  return TableFormat::kCsv;
}

}  // namespace

Shape parse_box(const std::string& text) {
  const auto [rows, columns] = split_pair(text, "xX", "2x3");
  const Shape shape = Shape::boxed(static_cast<int>(parse_integer(rows, 2, kLargestSide / 2)),
                                   static_cast<int>(parse_integer(columns, 2, kLargestSide / 2)));
  if (shape.side > kLargestSide)
    throw Error(fmt::format("a box has at most {} cells", kLargestSide));
  return shape;
}

Isa parse_isa(const std::string& text) {
  const std::vector<Isa> supported = supported_isas();
  if (parse_choice(text, kIsaChoices) == 0) return supported.back();
  const Isa isa = *isa_named(text);
  if (std::find(supported.begin(), supported.end(), isa) != supported.end()) return isa;
  throw Error(fmt::format("this CPU lacks {}; its fastest is {}", text, name_of(supported.back())));
}

void declare_limit(Flags& flags, const std::string& help, std::optional<std::uint64_t>& limit) {
  flags.value("--limit", "N", fmt::format("{} (default {}; 0 is no limit)", help, kDefaultLimit),
              [&limit](const std::string& text) {
                const std::uint64_t number = parse_integer(text, 0, kNoLimit);
                limit = number == 0 ? kNoLimit : number;
              });
}

void CommonOptions::declare_input(Flags& flags) {
  flags.group("Input");
  flags.texts("files", "FILE", "Files, or puzzles themselves; none, or -, is standard input",
              files);
  flags.text("--from", "FORMAT", "auto (by content), line, pairs, grid, csv, json, jsonl or xml",
             read.format);
  flags.text("--puzzle-field", "FIELD", "Column name, column number (from 1) or JSON path",
             read.puzzle_field);
  flags.text("--solution-field", "FIELD", "The same for the stored solution", read.solution_field);
  flags.value("--box", "RxC", "Rows and columns of a box, where the size does not tell",
              [this](const std::string& text) { read.box = parse_box(text); });
  flags.toggle("--latin", "No boxes: a Latin square", read.latin);
  flags.toggle("--diagonals", "Both diagonals hold each digit once, too", read.diagonals);
  flags.text("--symbols", "TEXT", "The character for each digit, lowest first", read.symbols);
  flags.value("--shard", "K/N", "Only part K (from 1) of N of the file",
              [this](const std::string& text) { read.shard = parse_shard(text); });
}

void CommonOptions::declare_output(Flags& flags) {
  flags.group("Output");
  flags.text("-o,--output", "PATH", "Write here, whole or not at all; .gz and .zst compress",
             output_path);
}

void CommonOptions::declare_table(Flags& flags) {
  declare_output(flags);
  flags.choice("--to", "FORMAT", "Default: by the extension of -o, else csv", kTableFormatNames,
               [this](std::size_t index) { format = static_cast<TableFormat>(index); });
  flags.value("--columns", "A,B", "The columns to write; every command has file, line and record",
              [this](const std::string& text) { write.columns = split_list(text); });
  flags.toggle("--no-header", "No header row in CSV", write.has_header, false);
  flags.value("--delimiter", "C", "Between CSV fields; \"tab\" for a tab",
              [this](const std::string& text) { delimiter = parse_delimiter(text); });
  flags.value("--blank", "C", "For an empty cell (default .)",
              [this](const std::string& text) { write.blank = parse_blank(text); });
  flags.value("--keep", "", "Carry the input's other fields through",
              [this](const std::string&) { write.keeps_fields = read.keeps_fields = true; });
  flags.toggle("--no-formula-guard", "No apostrophe before CSV text that a spreadsheet would run",
               write.guards_formulas, false);
}

void CommonOptions::declare_solver(Flags& flags) {
  flags.group("Solver");
  flags.enumeration("--engine", "NAME", "Algorithm", kEngineNames, solver.engine);
  flags.choice("--isa", "NAME", "Instruction set", kIsaChoices, [this](std::size_t index) {
    solver.isa = parse_isa(std::string(kIsaChoices[index]));
  });
}

void CommonOptions::declare_timeout(Flags& flags) {
  flags.group("Solver");
  flags.value("--timeout", "SECONDS", "Call a puzzle undecided after this much solver time",
              [this](const std::string& text) { timeout_seconds = parse_positive_real(text); });
}

void CommonOptions::declare_run(Flags& flags) {
  flags.group("Run");
  flags.integer("-j,--threads", "Threads (default: all that the process may use)", pipeline.threads,
                1, kMostThreads);
  flags.integer("--batch-size", "Records in a batch (default: by what a record costs)",
                pipeline.batch_records, 1, kLargestBatch);
  flags.toggle("--stats", "Show the time of each stage", shows_stats);
  flags.text("--report", "PATH", "Write the run's summary as JSON", report_path);
  flags.toggle("-q,--quiet", "No progress or summary; errors still show", is_quiet);
}

void CommonOptions::declare_all(Flags& flags) {
  declare_input(flags);
  declare_table(flags);
  declare_solver(flags);
  declare_timeout(flags);
  declare_run(flags);
}

std::vector<std::string> CommonOptions::inputs() const {
  return files.empty() ? std::vector<std::string>{"-"} : files;
}

WriteOptions CommonOptions::table_options(const std::string& path) const {
  const std::string extension = format_extension(path);
  WriteOptions options = write;
  options.format = format.value_or(format_for(extension));
  options.delimiter = delimiter.value_or(extension == ".tsv" ? '\t' : ',');
  if (options.format == TableFormat::kCsv && options.delimiter == options.blank) {
    throw Error("--blank and --delimiter must differ");
  }
  if (read.shard) {
    if (options.format == TableFormat::kJson) {
      throw Error("shards of one JSON array could not be joined; with --shard, use --to jsonl");
    }
    options.has_header = options.has_header && read.shard->index == 1;
  }
  return options;
}

}  // namespace bitdoku::cli
