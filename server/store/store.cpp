#include "server/store/store.hpp"

#include <algorithm>
#include <set>

#include "common/base/sizes.hpp"

namespace bundlehost {

constexpr std::uint64_t reserved_room = 64 * mib;  // or a tenth of a smaller disk

Result<std::unique_ptr<Store>> Store::open(const fs::path& root, std::shared_ptr<Disk> disk) {
  std::unique_ptr<Store> store(new Store(root, std::move(disk)));
  std::error_code error;
  fs::remove_all(store->staging_, error);
  if (error) return system_failure(error.value(), "clear", store->staging_.native());
  TRY(store->disk_->make_folder(store->staging_));
  TRY(store->disk_->make_folder(store->content_));
  File folder = TRY(File::open(root));
  TRY(store->disk_->sync(folder));
  return store;
}

Result<Blob> Store::put(std::string_view content) const {
  const auto staged = stage();
  TRY(staged->append(content));
  return staged->commit();
}

Result<> Store::make_durable(std::span<const Blob> blobs) {
  if (sync_failed_)
    return fail(Code::io, "the store's disk failed earlier; check it, then restart the server");
  std::set<fs::path> folders{content_};
  for (const Blob& blob : blobs) folders.insert(path_of(blob.sha256).parent_path());
  for (const fs::path& path : folders) {
    File folder = TRY(File::open(path));
    if (Result<> synced = disk_->sync(folder); !synced) {
      sync_failed_ = true;
      return synced;
    }
  }
  return {};
}

bool Store::holds(const Blob& blob) const {
  std::error_code absent;
  return fs::file_size(path_of(blob.sha256), absent) == blob.size && !absent;
}

Result<File> Store::read(const Blob& blob) const {
  Result<File> file = File::open(path_of(blob.sha256));
  if (file ? file->size() != blob.size : file.error().code == Code::not_found) {
    return fail(Code::corrupt, "the stored content {} is missing or damaged; publish it again",
                blob.sha256.hex());
  }
  return file;
}

Result<std::vector<Blob>> Store::list() const {
  std::vector<Blob> blobs;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(content_, error), end; !error && entry != end;
       entry.increment(error)) {
    const Result<Digest> digest = Digest::parse(entry->path().filename().native());
    if (!digest || entry->path() != path_of(*digest)) continue;
    std::error_code gone;
    if (const std::uint64_t size = entry->file_size(gone); !gone) blobs.push_back({*digest, size});
  }
  if (error) return system_failure(error.value(), "list", content_.native());
  return blobs;
}

fs::path Store::path_of(const Digest& digest) const {
  const std::string hex = digest.hex();
  return fmt::format("{}/{}/{}", content_.native(), hex.substr(0, 2), hex);
}

Result<> Store::remove(const Digest& digest, const Sweeping&) {
  TRY(disk_->remove(path_of(digest)));
  ++departures_;
  return {};
}

Result<> Store::set_aside(const Digest& digest) {
  TRY(disk_->make_folder(root_ / "damaged"));
  TRY(disk_->rename(path_of(digest), root_ / "damaged" / digest.hex()));
  ++departures_;
  return {};
}

Result<> Store::check_room(std::uint64_t size) const {
  std::error_code unknown;
  const fs::space_info space = fs::space(staging_, unknown);
  if (unknown || space.available >= size + std::min(reserved_room, space.capacity / 10)) return {};
  return fail(Code::no_space, "the disk of {} is full, with {} left; run `bundlehost gc`, or add space",
              root_.native(), format_size(space.available));
}

}  // namespace bundlehost
