#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/flags.hpp"
#include "common/options.hpp"
#include "common/terminal.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitBadRecords = 1;  // ran to the end, and found something wrong
inline constexpr int kExitFailure = 2;     // could not run or finish

// The process that the command line runs in: the `bitdoku` program, or Python.
struct Host {
  ops::FileStorage& files;
  std::function<void(std::string_view)> print = tell_user;  // a diagnostic, in words
  std::function<void(const ops::Diagnostic&)> collect;  // if set, takes them all as data instead
};

class Command {
 public:
  virtual ~Command() = default;

  // Binds flags to the members of request().
  virtual void declare(Flags& flags) = 0;
  virtual std::string examples() const = 0;  // indented lines, for the help

  // After parsing: refuses flags that do not go together, and works out what follows from them.
  virtual void resolve(const Flags& /*flags*/) {}
  virtual const ops::Request& request() const = 0;

  // Gives the exit code, or throws Error.
  virtual int run(const Host& host) = 0;
};

// What a finished operation leaves for the terminal.
struct Result {
  ops::Summary summary;
  std::string remark;   // at the end of the summary line
  std::string details;  // below it
};

// Calls `operation` with messages and progress, publishes its outputs, and gives the exit code.
int run_operation(const ops::Request& request, const CommonOptions& options, const Host& host,
                  const std::function<Result(const ops::Context&)>& operation);

template <class OwnRequest>
class CommandWith : public Command {
 public:
  const ops::Request& request() const final { return request_; }

 protected:
  OwnRequest request_;
  CommonOptions options_{request_};
};

// The usual command: one operation, with a summary.
template <class OwnRequest>
class OperationCommand : public CommandWith<OwnRequest> {
 public:
  int run(const Host& host) final {
    return run_operation(this->request_, this->options_, host,
                         [this](const ops::Context& context) { return execute(context); });
  }

 private:
  virtual Result execute(const ops::Context& context) = 0;
};

}  // namespace bitdoku::cli
