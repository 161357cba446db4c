#include "server/upkeep/ownership.hpp"

#include <algorithm>

#include "common/base/sizes.hpp"
#include "common/base/text.hpp"

namespace bundlehost::upkeep {
namespace {

fs::path owner_file(const Store& store) {
  return store.root() / "catalog-id";
}

Result<std::string> ask(db::Database& catalog, std::string_view sql) {
  return catalog.read(
      [&](db::Connection& db) -> Result<std::string> { return db.first<std::string>(sql).value_or(""); });
}

Result<std::string> identity_of(db::Database& catalog) {
  return ask(catalog, "SELECT id FROM identity");
}

}  // namespace

std::string owner_of(const Store& store) {
  return std::string(trim(read_file(owner_file(store), kib).value_or("")));
}

Result<> name_owner(const Store& store, const std::string& id) {
  const fs::path scratch = store.scratch_path();
  File file = TRY(store.disk().create(scratch));
  TRY(store.disk().write(file, id + "\n"));
  TRY(store.disk().sync(file));
  TRY(store.disk().rename(scratch, owner_file(store)));
  File folder = TRY(File::open(store.root()));
  return store.disk().sync(folder);
}

Result<> settle_ownership(db::Database& catalog, const Store& store) {
  if (check_ownership(catalog, store)) return {};
  if (TRY(store.list()).empty()) return take_ownership(catalog, store);
  if (fs::exists(owner_file(store))) return {};
  const bool has_releases = !TRY(ask(catalog, "SELECT id FROM releases")).empty();
  return has_releases ? take_ownership(catalog, store) : name_owner(store, "unknown");
}

Result<> take_ownership(db::Database& catalog, const Store& store) {
  return name_owner(store, TRY(identity_of(catalog)));
}

Result<> check_ownership(db::Database& catalog, const Store& store) {
  if (owner_of(store) == TRY(identity_of(catalog))) return {};
  return fail(Code::conflict,
              "the content in {} was stored under another catalog; restore catalog.db from a backup, or give "
              "that content up with `gc --adopt-store`",
              store.root().native());
}

}  // namespace bundlehost::upkeep
