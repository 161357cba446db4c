#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace bundlehost::publishing {

// For a thread of parallel_for, which ends with its work: on Linux, priority belongs to the thread.
inline void yield_to_downloads() {
  ::setpriority(PRIO_PROCESS, ::gettid(), 19);
}

}  // namespace bundlehost::publishing
