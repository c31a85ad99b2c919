// Preloaded into hip-tidy, this sends it the signal SIGNAL at an exact point:
// when worker number AT_FORK has started, or before a file whose name contains
// AT_RENAME is put in place.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>

static int setting(const char *Name) {
  const char *Text = getenv(Name);
  return Text ? int(strtol(Text, nullptr, 10)) : 0;
}

#pragma GCC visibility push(default)

/// The worker prints its process id, and would never end by itself.
extern "C" pid_t fork() noexcept {
  static int Forks = 0;
  const bool IsChosen = ++Forks == setting("AT_FORK");
  const pid_t Parent = getpid();
  const pid_t Child = reinterpret_cast<pid_t (*)()>(dlsym(RTLD_NEXT, "fork"))();
  if (Child == 0 && IsChosen) {
    dprintf(STDOUT_FILENO, "%d\n", getpid());
    kill(Parent, setting("SIGNAL"));
    while (true)
      pause();
  }
  return Child;
}

extern "C" int rename(const char *From, const char *To) noexcept {
  if (const char *Part = getenv("AT_RENAME"); Part && strstr(To, Part))
    raise(setting("SIGNAL"));
  return reinterpret_cast<int (*)(const char *, const char *)>(
      dlsym(RTLD_NEXT, "rename"))(From, To);
}

#pragma GCC visibility pop
