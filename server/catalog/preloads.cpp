#include "server/catalog/preloads.hpp"

#include "common/model/json.hpp"

namespace bundlehost::catalog {

std::optional<Preload> find_preload(db::Connection& db, ChannelId channel) {
  db::Rows rows =
      db.query("SELECT bundles, max_size, urls = 'hashed' FROM preloads WHERE channel_id = ?", channel);
  if (!rows.next()) return std::nullopt;
  return Preload{db::stored(decode_json<std::vector<std::string>>(rows.get<std::string>(0))),
                 rows.get<std::uint64_t>(1), rows.get<bool>(2)};
}

void set_preload(db::Connection& db, ChannelId channel, const std::optional<Preload>& preload) {
  db.run("DELETE FROM preloads WHERE channel_id = ?", channel);
  if (!preload) return;
  db.run("INSERT INTO preloads VALUES (?, ?, ?, ?)", channel, json::serialize(to_json(preload->bundles)),
         preload->max_size, std::string_view(preload->hashed_urls ? "hashed" : "channel"));
}

}  // namespace bundlehost::catalog
