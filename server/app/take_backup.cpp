#include "server/app/take_backup.hpp"

#include <mutex>

#include "common/base/parallel.hpp"
#include "server/store/store.hpp"
#include "server/upkeep/ownership.hpp"

namespace bundlehost::app {
namespace {

constexpr unsigned parallel_copies = 8;

Result<Blob> blob_in(const json::value& described) {
  Blob blob{TRY(field<Digest>(described, "sha256"))};
  blob.size = TRY(field<std::uint64_t>(described, "size"));
  return blob;
}

Result<> claim(const DataFolder& folder) {
  if (fs::exists(folder.backup_mark())) return {};
  if (!fs::is_empty(folder.root)) {
    return fail(Code::conflict,
                "{} is neither empty nor a backup, or has been served since; choose another folder",
                folder.root.native());
  }
  return write_file(folder.backup_mark(),
                    "A bundlehost backup. To restore it, copy the folder and serve the copy with --data.\n");
}

Result<> claim_for_catalog(const Store& store, const std::string& catalog_id) {
  const std::string owner = upkeep::owner_of(store);
  if (owner.empty()) return upkeep::name_owner(store, catalog_id);
  if (owner == catalog_id) return {};
  return fail(Code::conflict, "{} is a backup of another catalog; choose another folder",
              store.root().native());
}

bool has_copy(const Store& store, const Blob& blob, Trust trust) {
  if (!store.holds(blob)) return false;
  return trust == Trust::sizes || hash_file(store.path_of(blob.sha256)) == blob.sha256;
}

// Checked against its digest, and synced.
Result<Blob> fetch_into(const Store& store, admin::ApiClient& api, const std::string& target,
                        const Blob& blob) {
  const std::unique_ptr<Staged> staged = store.stage();
  TRY(api.download(target, std::bind_front(&Staged::append, staged.get())));
  return staged->commit(blob);
}

Result<BackedUp> copy_content(Store& store, admin::ApiClient& api, const std::vector<Blob>& content,
                              Trust trust) {
  BackedUp done{content.size()};
  std::vector<Blob> held;
  std::mutex mutex;
  TRY(parallel_for(content.size(), parallel_copies, [&](std::size_t i) -> Result<> {
    const Blob& blob = content[i];
    const bool was_there = has_copy(store, blob, trust);
    const Result<Blob> copied =
        was_there ? blob : fetch_into(store, api, "/blobs/" + blob.sha256.hex(), blob);
    if (!copied && copied.error().code != Code::invalid && copied.error().code != Code::not_found)
      return Failure(copied.error());
    const std::lock_guard lock(mutex);
    done.bytes += blob.size;
    if (!copied) {
      done.damaged.push_back(blob.sha256);
      return {};
    }
    held.push_back(blob);
    if (!was_there) {
      ++done.copied_files;
      done.copied_bytes += blob.size;
    }
    return {};
  }));
  TRY(store.make_durable(held));
  return done;
}

Result<BackedUp> copy_all(Store& store, admin::ApiClient& api, const json::value& backup,
                          const std::string& target, Trust trust) {
  const std::string catalog_id = TRY(field<std::string>(backup, "catalog_id"));
  TRY(claim_for_catalog(store, catalog_id));
  const DataFolder folder{store.root()};
  std::vector<Blob> content;
  for (const json::value& described : backup.at("content").as_array())
    content.push_back(TRY(blob_in(described)));
  BackedUp done = TRY(copy_content(store, api, content, trust));

  // The catalog comes last: it is what makes the new content count.
  for (const auto& [name, place] :
       {std::pair("usage", folder.usage()), std::pair("catalog", folder.catalog())}) {
    const Blob database = TRY(blob_in(backup.at(name)));
    TRY(fetch_into(store, api, fmt::format("{}/{}", target, name), database));
    TRY(store.disk().rename(store.path_of(database.sha256), place));
  }
  File root = TRY(File::open(folder.root));
  TRY(root.sync());
  return done;
}

}  // namespace

Result<BackedUp> take_backup(admin::ApiClient& api, const DataFolder& folder, Trust trust) {
  const Descriptor lock = TRY(folder.lock());
  TRY(claim(folder));
  const auto store = TRY(Store::open(folder.root));
  const json::value backup = TRY(api.send("POST", "/backups", json::object()));
  const std::string target = "/backups/" + TRY(field<std::string>(backup, "backup"));
  Result<BackedUp> done = copy_all(*store, api, backup, target, trust);
  api.send("DELETE", target, json::object());  // failing that, it expires
  return done;
}

}  // namespace bundlehost::app
