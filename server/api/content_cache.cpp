#include "server/api/content_cache.hpp"

#include <sys/stat.h>

#include "common/base/sizes.hpp"

namespace bundlehost::api {
namespace {

// Up to this size, one write from memory is cheaper than a header and a sendfile.
constexpr std::uint64_t largest_in_memory = 32 * kib;
constexpr std::size_t entry_overhead = 256;

bool is_intact(const File& file, std::uint64_t size) {
  struct stat status {};
  return ::fstat(file.descriptor(), &status) == 0 && status.st_nlink > 0 &&
         static_cast<std::uint64_t>(status.st_size) == size;
}

}  // namespace

ContentCache::Content ContentCache::find(const Blob& blob, http::Clock::time_point time) {
  if (blob.size <= largest_in_memory) {
    const Content* found = in_memory_.find(blob.sha256);
    return found != nullptr ? *found : nullptr;
  }
  OpenFile* open = open_.find(blob.sha256);
  if (open == nullptr) return nullptr;
  if (std::exchange(open->checked_at, time) == time || is_intact(*open->content->file, blob.size))
    return open->content;
  open_.erase(blob.sha256);
  return nullptr;
}

void ContentCache::keep(const Blob& blob, Content content) {
  if (content->file) {
    open_.put(blob.sha256, {std::move(content)});
  } else {
    in_memory_.put(blob.sha256, std::move(content), blob.size + entry_overhead);
  }
}

void ContentCache::clear() {
  in_memory_.clear();
  open_.clear();
}

Result<ContentCache::Content> ContentCache::load(const Store& store, const Blob& blob) {
  File file = TRY(store.read(blob));
  auto content = std::make_shared<http::Content>();
  if (blob.size > largest_in_memory) {
    content->file = std::move(file);
  } else {
    content->bytes.resize(blob.size);
    if (TRY(file.read_at(0, content->bytes)) != blob.size)
      return fail(Code::corrupt, "a stored file has shrunk");
  }
  return content;
}

}  // namespace bundlehost::api
