#include "common/base/text.hpp"
#include "common/doctor/checks/checks.hpp"

namespace bundlehost::doctor {

void Verdict::expect(bool holds, std::string_view otherwise) {
  judged_ = true;
  if (!holds) faults_.push_back({"", fmt::format("{}.", otherwise)});
}

void Verdict::expect(bool holds, const Lead& file, std::string_view otherwise) {
  judged_ = true;
  if (!holds) faults_.push_back({file.path, fmt::format("{} {}.", quote(file.path), otherwise)});
}

}  // namespace bundlehost::doctor
