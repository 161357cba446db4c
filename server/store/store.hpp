#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <vector>

#include "server/store/staged.hpp"

namespace bundlehost {

// Files named by their SHA-256, as content/ab/abcdef... under a root folder. Thread-safe.
class Store {
 public:
  using Keeping = std::shared_lock<std::shared_mutex>;
  using Sweeping = std::unique_lock<std::shared_mutex>;

  // Also clears what an earlier process left half written.
  static Result<std::unique_ptr<Store>> open(const fs::path& root,
                                             std::shared_ptr<Disk> disk = std::make_shared<Disk>());

  std::unique_ptr<Staged> stage() const { return std::make_unique<Staged>(*this); }
  Result<Blob> put(std::string_view content) const;

  // Once this returns, these committed blobs survive power loss. It syncs each of their folders once.
  // The kernel may report a lost write only once, so after one failure it fails until the next start.
  Result<> make_durable(std::span<const Blob> blobs);

  // By its size alone; `verify` looks at the bytes.
  bool holds(const Blob& blob) const;
  // Fails with Code::corrupt if the file is missing or of the wrong size.
  Result<File> read(const Blob& blob) const;
  // Every file that has a digest's name and place.
  Result<std::vector<Blob>> list() const;
  fs::path path_of(const Digest& digest) const;

  // Nothing is removed while one of these is held: take it from seeing that content is there until the
  // catalog or a pin says that it is needed.
  Keeping keep() const { return Keeping(removal_); }
  // Waits until none is held.
  Sweeping sweep() const { return Sweeping(removal_); }
  Result<> remove(const Digest& digest, const Sweeping&);
  // Moves a file with wrong bytes to damaged/, so that it is not served and the next publish replaces it.
  Result<> set_aside(const Digest& digest);
  // Grows whenever a file leaves, so that caches know to let go.
  std::uint64_t departures() const { return departures_; }

  // Fails unless `size` more bytes would leave the databases some room. They need it for a rollback, and
  // to delete what fills the disk.
  Result<> check_room(std::uint64_t size) const;
  // A new name on the store's disk. What is left there is cleared at the next start.
  fs::path scratch_path() const { return staging_ / random_hex(12); }
  const fs::path& root() const { return root_; }
  Disk& disk() const { return *disk_; }

 private:
  Store(const fs::path& root, std::shared_ptr<Disk> disk)
      : root_(root), content_(root / "content"), staging_(root / "staging"), disk_(std::move(disk)) {}

  fs::path root_;
  fs::path content_;
  fs::path staging_;
  std::shared_ptr<Disk> disk_;
  mutable std::shared_mutex removal_;
  std::atomic<std::uint64_t> departures_ = 0;
  std::atomic<bool> sync_failed_ = false;
};

}  // namespace bundlehost
