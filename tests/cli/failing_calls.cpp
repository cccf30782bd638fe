// Preloaded into the program: makes the call of one kind whose number is BITDOKU_FAIL_AT fail, and
// leaves the file BITDOKU_FAIL_MARK to show that there was such a call.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <string_view>

namespace {

std::atomic<long> calls = 0;
std::atomic<bool> has_main_begun = false;  // nothing could catch a failure before that

bool fails(std::string_view kind) {
  if (!has_main_begun || kind != std::getenv("BITDOKU_FAIL_KIND")) return false;
  if (++calls != std::strtol(std::getenv("BITDOKU_FAIL_AT"), nullptr, 10)) return false;
  close(creat(std::getenv("BITDOKU_FAIL_MARK"), 0600));
  errno = EIO;
  return true;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

#pragma GCC visibility push(default)

void* operator new(std::size_t size) {
  void* memory = fails("allocation") ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

extern "C" {

// The program's first act is to set up its signals.
void (*signal(int number, void (*handler)(int)) noexcept)(int) {
  has_main_begun = true;
  return real<decltype(signal)>("signal")(number, handler);
}

ssize_t write(int file, const void* bytes, size_t size) {
  return file > 2 && fails("write") ? -1 : real<decltype(write)>("write")(file, bytes, size);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return fails("write") ? -1 : real<decltype(pwrite)>("pwrite")(file, bytes, size, offset);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) noexcept {
  if (fails("thread")) return EAGAIN;
  return real<decltype(pthread_create)>("pthread_create")(thread, attributes, start, argument);
}
}

#pragma GCC visibility pop
