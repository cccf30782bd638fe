#include "command_line.hpp"

int main(int argc, char** argv) {
  bitdoku::ops::FileStorage files;
  return bitdoku::cli::run_command_line({argv + 1, argv + argc}, {files});
}
