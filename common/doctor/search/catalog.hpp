#pragma once

#include <optional>
#include <string>

#include "common/doctor/search/leads.hpp"
#include "common/doctor/session.hpp"

namespace bundlehost::doctor {

// A base URL in one of bundlehost's forms, perhaps under a prefix that a CDN adds.
struct HostedBase {
  static std::optional<HostedBase> parse(const Url& base);

  // Whether a path under it always has the same content.
  bool is_versioned() const { return form != "c"; }

  Url releases;         // the project's, in the API
  std::string form;     // c, v or h
  std::string release;  // a version, or `@` and a channel
  std::string folder;   // in the release: empty, or ending in a slash
};

// The files that the server's catalog puts under the base. None if no catalog answers there.
Leads leads_of_catalog(Session& session, const HostedBase& base);

}  // namespace bundlehost::doctor
