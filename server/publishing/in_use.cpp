#include "server/publishing/in_use.hpp"

#include "server/catalog/offers.hpp"

namespace bundlehost::publishing {

std::map<catalog::ReleaseId, std::string> releases_in_use(db::Connection& db, catalog::ProjectId project) {
  std::map<catalog::ReleaseId, std::string> uses;
  for (const auto& [head, offers] : catalog::channel_states(db, project)) {
    uses[head.release] = fmt::format("channel {} points at it", head.channel);
    for (const catalog::Offer& offer : offers) {
      uses.emplace(offer.release, offer.game_version
                                      ? fmt::format("channel {} holds game version {} on it", head.channel,
                                                    *offer.game_version)
                                      : fmt::format("channel {} is rolling it out", head.channel));
    }
  }
  return uses;
}

}  // namespace bundlehost::publishing
