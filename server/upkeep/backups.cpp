#include "server/upkeep/backups.hpp"

#include "server/upkeep/ownership.hpp"

namespace bundlehost::upkeep {
namespace {

constexpr auto backup_lifetime = std::chrono::hours(24);
constexpr std::size_t max_backups = 2;

Result<> copy_database(const db::Database& database, DatabaseCopy& copy) {
  TRY(database.copy_to(copy.path));
  copy.blob = {TRY(hash_file(copy.path)), fs::file_size(copy.path)};
  return {};
}

Result<std::vector<Blob>> content_named_in(const fs::path& catalog) try {
  db::Connection copy(catalog, SQLite::OPEN_READONLY);
  return catalog::needed_content(copy);
} catch (const SQLite::Exception& exception) {
  return fail(Code::io, "cannot read the copy of the catalog: {}", exception.what());
}

}  // namespace

Result<std::shared_ptr<const Backup>> Backups::open(const Holdings& holdings, std::string_view actor) {
  TRY(check_ownership(holdings.catalog, holdings.store));
  TRY(holdings.catalog.write([&](db::Connection& db) -> Result<> {
    catalog::audit(db, {std::string(actor), "backup"});
    return {};
  }));
  const Store::Keeping keeping = holdings.store.keep();
  const auto backup = std::make_shared<Backup>(holdings.store);
  backup->catalog_id = owner_of(holdings.store);
  TRY(copy_database(holdings.catalog, backup->catalog));
  TRY(copy_database(holdings.usage, backup->usage));
  backup->content = TRY(content_named_in(backup->catalog.path));

  const std::lock_guard lock(mutex_);
  if (entries_.size() == max_backups) entries_.erase(entries_.begin());
  entries_.push_back({backup, Clock::now()});
  return backup;
}

Result<std::shared_ptr<const Backup>> Backups::find(std::string_view id) {
  const std::lock_guard lock(mutex_);
  drop_expired();
  for (const Entry& entry : entries_) {
    if (entry.backup->id == id) return entry.backup;
  }
  return fail(Code::not_found,
              "the backup has expired or never existed; back up again, which keeps what was copied");
}

void Backups::close(std::string_view id) {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [&](const Entry& entry) { return entry.backup->id == id; });
}

void Backups::add_pins(std::unordered_set<Digest>& pinned) {
  const std::lock_guard lock(mutex_);
  drop_expired();
  for (const Entry& entry : entries_) {
    for (const Blob& blob : entry.backup->content) pinned.insert(blob.sha256);
  }
}

void Backups::drop_expired() {
  std::erase_if(entries_,
                [](const Entry& entry) { return entry.opened_at + backup_lifetime < Clock::now(); });
}

}  // namespace bundlehost::upkeep
