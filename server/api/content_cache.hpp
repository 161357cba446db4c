#pragma once

#include <memory>

#include "common/base/lru_cache.hpp"
#include "server/http/reply.hpp"
#include "server/store/store.hpp"

namespace bundlehost::api {

// For each I/O thread.
struct CacheLimits {
  std::size_t memory = 0;  // bytes
  std::size_t open_files = 0;
};

// One I/O thread's stored content, ready to send: small files in memory, the rest as open descriptors.
class ContentCache {
 public:
  using Content = std::shared_ptr<http::Content>;

  explicit ContentCache(const CacheLimits& limits) : in_memory_(limits.memory), open_(limits.open_files) {}

  // Null if it must first be loaded. An open file that was since removed or cut is forgotten; one look at
  // it serves all requests of the same `time`.
  Content find(const Blob& blob, http::Clock::time_point time);
  void keep(const Blob& blob, Content content);
  void clear();

  // Blocks on the disk, so it belongs on a worker.
  static Result<Content> load(const Store& store, const Blob& blob);

 private:
  struct OpenFile {
    Content content;
    http::Clock::time_point checked_at;
  };

  LruCache<Digest, Content> in_memory_;
  LruCache<Digest, OpenFile> open_;
};

}  // namespace bundlehost::api
