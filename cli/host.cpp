#include "host.hpp"

#include <utility>

#include "core/error.hpp"
#include "formats/file_source.hpp"
#include "progress.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

thread_local Host* current_host = nullptr;

[[noreturn]] void refuse_parquet(const std::string& path) {
  throw Error(path +
              ": this program writes no Parquet; the Python package does (pip install "
              "'bitdoku[parquet]'), or choose another format");
}

}  // namespace

Host& Host::current() {
  static Host program;
  return current_host != nullptr ? *current_host : program;
}

Host::Scope::Scope(Host& host) : previous_(std::exchange(current_host, &host)) {}
Host::Scope::~Scope() { current_host = previous_; }

std::unique_ptr<Source> Host::open_inputs(const std::vector<std::string>& inputs,
                                          const ReadOptions& options) {
  return io::open_inputs(inputs, options);
}

bool Host::is_columnar(const std::string& path) { return format_extension(path) == ".parquet"; }

std::unique_ptr<Sink> Host::open_table(const Table& /*table*/, const WriteOptions& /*options*/,
                                       const std::string& path, Output& /*file*/) {
  refuse_parquet(path);
}

std::unique_ptr<Output> Host::open_copies(const std::string& path, Output& /*file*/) {
  refuse_parquet(path);
}

void Host::tell(std::string_view text) { tell_user(text); }

}  // namespace bitdoku::cli
