#pragma once

#include "server/db/database.hpp"
#include "server/store/store.hpp"

namespace bundlehost::upkeep {

// The store names its catalog in a file. Should the catalog be lost, the new one that takes its place knows
// none of the content, and must neither collect it nor replace the old one in a backup.

// Empty if the store names none.
std::string owner_of(const Store& store);
Result<> name_owner(const Store& store, const std::string& id);

// At start: names this catalog in an empty store, and in an unnamed one if the catalog has releases.
Result<> settle_ownership(db::Database& catalog, const Store& store);
// Names this catalog whatever the store holds.
Result<> take_ownership(db::Database& catalog, const Store& store);
Result<> check_ownership(db::Database& catalog, const Store& store);

}  // namespace bundlehost::upkeep
