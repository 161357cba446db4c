#include "server/api/call.hpp"

namespace bundlehost::api {

constexpr std::size_t default_page_size = 1000;
constexpr std::size_t max_page_size = 10'000;

Result<catalog::Project> Call::project(db::Connection& db) const {
  return catalog::require_project(db, path["project"]);
}

Result<catalog::ReleaseInfo> Call::release(db::Connection& db) const {
  const catalog::Project found = TRY(project(db));
  return catalog::require_release(db, found, path["version"]);
}

Result<catalog::Contents> Call::contents(db::Connection& db) const {
  const catalog::Project found = TRY(project(db));
  const catalog::ReleaseId id = TRY(catalog::require_release(db, found, path["version"])).id;
  return catalog::Contents(db, found.name, id);
}

Result<catalog::ChannelState> Call::channel(db::Connection& db) const {
  const catalog::Project found = TRY(project(db));
  return catalog::channel_state(db, TRY(catalog::require_channel(db, found, path["channel"])));
}

Result<db::PageRequest> Call::page() const {
  const auto text = query.get("limit");
  if (as_csv && !text) return db::PageRequest{query.get("after")};
  const auto limit = text ? parse_unsigned(*text) : default_page_size;
  if (!limit || *limit == 0) return fail(Code::invalid, "limit must be a whole number, 1 or more");
  return db::PageRequest{query.get("after"), std::min<std::size_t>(*limit, max_page_size)};
}

}  // namespace bundlehost::api
