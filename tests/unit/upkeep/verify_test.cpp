#include <doctest/doctest.h>

#include "tests/unit/upkeep/fixture.hpp"

namespace bundlehost::test {

TEST_CASE_FIXTURE(
    Upkeep,
    "verify reports flipped, truncated, missing and orphaned files, and publishing again repairs them") {
  const Files files{{"flipped", "aaaa"}, {"cut", "bbbb"}, {"gone", "cccc"}, {"whole", "dddd"}};
  must(publish(files));
  must(write_file(store->path_of(Digest::of("aaaa")), "aaaA"));
  fs::resize_file(store->path_of(Digest::of("bbbb")), 3);
  fs::remove(store->path_of(Digest::of("cccc")));
  const Blob orphan = must(store->put("orphan"));

  const upkeep::Verified verified = verify();
  std::map<std::string, std::string> faults;
  for (const upkeep::Damage& damage : verified.damage) faults[damage.place.value_or("")] = damage.fault;
  CHECK(faults ==
        Files{{"demo 1 flipped", "wrong-bytes"}, {"demo 1 cut", "wrong-size"}, {"demo 1 gone", "missing"}});
  CHECK(verified.orphans == std::vector{orphan});
  CHECK(content_of(folder / "damaged" / Digest::of("aaaa").hex()) == "aaaA");

  CHECK(must(publisher.open_draft(proposal_of(files))).missing.size() == 3);
  CHECK_FALSE(must(publish(files)).created);
  CHECK(verify().damage.empty());
}

TEST_CASE_FIXTURE(
    Upkeep, "a damaged variant is no longer offered, and publishing again brings back it and the manifest") {
  const std::string text(5000, 't');
  must(publish({{"a", text}}));
  const auto forms = [&] {
    return site.current()->find_release("demo", "1")->snapshot->find("a").file->representations.size();
  };
  REQUIRE(forms() == 3);
  for (const Blob& blob : must(store->list())) {
    if (blob.sha256 != Digest::of(text))
      must(write_file(store->path_of(blob.sha256), std::string(blob.size, '?')));
  }
  CHECK(verify().damage.size() == 5);
  CHECK(forms() == 1);
  must(publish({{"a", text}}));
  CHECK(forms() == 3);
  const upkeep::Verified again = verify();
  CHECK(again.files == 6);
  CHECK(again.damage.empty());
}

TEST_CASE_FIXTURE(Upkeep, "no delta is made from a damaged base, until it has been repaired") {
  const Files first{{"a", random_bytes(5000)}};
  const Files second{{"a", random_bytes(5000) + "more"}};
  const auto forms = [&] {
    return site.current()->find_release("demo", "2")->snapshot->find("a").file->representations.size();
  };
  must(publish(first));
  must(write_file(store->path_of(Digest::of(first.at("a"))), "????" + first.at("a").substr(4)));
  must(publish(second));
  CHECK(forms() == 1);

  CHECK(verify().damage.size() == 1);
  for (const auto& [version, files] : {std::pair("1", first), std::pair("2", second)}) {
    publishing::Proposal again = proposal_of(files);
    again.version = must(Version::parse(version));
    must(publish(files, again));
  }
  CHECK(forms() == 2);
}

}  // namespace bundlehost::test
