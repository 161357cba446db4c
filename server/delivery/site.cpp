#include "server/delivery/site.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace bundlehost::delivery {
namespace {

Located locate_version(const SiteProject& project, const Address& address) {
  const SiteRelease* release = find_named(project.releases, address.release);
  if (release == nullptr) return {};
  if (!release->snapshot) return {.may_be_older = true};
  return {release->snapshot.get(), match_in(*release->snapshot, address)};
}

Located locate_in(const SiteRelease& release, const Address& address) {
  const Match match = match_in(*release.snapshot, address);
  return {release.snapshot.get(), match, match.file == nullptr};
}

// The head's file, or else an offer's if its name promises its content, so that it is anybody's.
Located locate_common(const SiteChannel& channel, const Address& address) {
  const Located in_head = locate_in(channel.head, address);
  if (in_head.match.file != nullptr) return in_head;
  for (const SiteOffer& offer : channel.offers) {
    const Located offered = locate_in(offer.release, address);
    const ServedFile* file = offered.match.file;
    if (file != nullptr && (file->hash_named || address.form == Address::Form::hashed)) return offered;
  }
  return in_head;
}

bool an_offer_differs(const SiteChannel& channel, const Address& address, const ServedFile* common) {
  return std::ranges::any_of(channel.offers, [&](const SiteOffer& offer) {
    const ServedFile* file = locate_in(offer.release, address).match.file;
    return file != nullptr && (common == nullptr || file->own().blob != common->own().blob);
  });
}

Located locate_channel(const SiteProject& project, const Address& address, const Identify& identify) {
  const SiteChannel* channel = find_named(project.channels, address.release);
  if (channel == nullptr) return {};
  Located located = locate_common(*channel, address);
  const bool personal = an_offer_differs(*channel, address, located.match.file);
  // Also where the content is the same, so that it is counted for the client's own release.
  if (const SiteRelease& own = channel->release_for(identify); &own != &channel->head) {
    if (const Located offered = locate_in(own, address); offered.match.file != nullptr) located = offered;
  }
  located.channel_id = channel->id;
  located.personal = personal;
  return located;
}

Located locate_hashed(const SiteProject& project, const Address& address) {
  for (const auto& [name, channel] : project.channels) {
    if (const Located located = locate_common(channel, address); located.match.file != nullptr)
      return located;
  }
  return {.may_be_older = true};
}

}  // namespace

std::optional<Address> Address::parse(std::string_view url_path) {
  if (url_path.size() < 3 || url_path[0] != '/' || url_path[2] != '/') return std::nullopt;
  Address address{static_cast<Form>(url_path[1])};
  if (address.form != Form::version && address.form != Form::channel && address.form != Form::hashed) {
    return std::nullopt;
  }
  address.path = url_path.substr(3);
  address.project = take_until(address.path, '/');
  if (address.form != Form::hashed) address.release = take_until(address.path, '/');
  address.bare = address.path.empty() && !url_path.ends_with('/');
  return address;
}

Match match_in(const Snapshot& snapshot, const Address& address) {
  if (address.form == Address::Form::hashed) return snapshot.find_hashed(address.path);
  Match match = snapshot.find(address.path);
  match.needs_slash |= address.bare;
  return match;
}

const SiteRelease& SiteChannel::release_for(const Identify& identify) const {
  if (offers.empty() || !identify) return head;
  const Visitor visitor = identify();
  for (const SiteOffer& offer : offers) {
    if (offer.audience.includes(visitor)) return offer.release;
  }
  return head;
}

Located Site::locate(const Address& address, const Identify& identify) const {
  const SiteProject* project = find_named(projects, address.project);
  if (project == nullptr) return {};
  if (address.form == Address::Form::version) return locate_version(*project, address);
  if (address.form == Address::Form::channel) return locate_channel(*project, address, identify);
  return locate_hashed(*project, address);
}

const SiteChannel* Site::find_channel(std::string_view project, std::string_view name) const {
  const SiteProject* found = find_named(projects, project);
  return found != nullptr ? find_named(found->channels, name) : nullptr;
}

const SiteRelease* Site::find_release(std::string_view project, std::string_view name) const {
  const SiteProject* found = find_named(projects, project);
  if (found == nullptr) return nullptr;
  if (!name.starts_with('@')) return find_named(found->releases, name);
  const SiteChannel* channel = find_named(found->channels, name.substr(1));
  return channel != nullptr ? &channel->head : nullptr;
}

}  // namespace bundlehost::delivery
