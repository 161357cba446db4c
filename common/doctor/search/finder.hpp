#pragma once

#include <set>
#include <string>

#include "common/doctor/search/leads.hpp"
#include "common/doctor/session.hpp"

namespace bundlehost::doctor {

// Downloads a few files of each kind into the evidence, and follows each to the files that it names.
class Finder {
 public:
  Finder(Session& session, Evidence& evidence) : session_(session), evidence_(evidence) {}

  // Tries it, however many of its kind there are already.
  void follow(const Lead& lead);
  // The same, for a file that has been downloaded.
  void take(const Lead& lead, Reply download);
  // Tries a sample of each kind.
  void follow_some(const Leads& leads);
  // Reads the base URL's page as a player's or as a directory listing, and tries the well-known names.
  void explore();

 private:
  std::size_t count(Kind kind) const;
  bool has_enough() const { return count(Kind::bundle) > 0 && has_index_; }
  bool is_the_file(const std::string& path, const Reply& reply) const;
  Leads read(Visit& visit);
  Leads read_listing(std::string page);
  void guess_in(const std::string& folder);
  std::string page_at(const std::string& folder);

  Session& session_;
  Evidence& evidence_;
  std::set<std::string> tried_;
  bool has_index_ = false;
};

}  // namespace bundlehost::doctor
