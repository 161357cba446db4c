#pragma once

#include <string>
#include <vector>

#include <boost/json/value.hpp>

#include "common/doctor/checks/checks.hpp"

namespace bundlehost::doctor {

struct Judgement {
  const Check* check;
  Verdict verdict;
};

// Runs every check. It makes no request.
std::vector<Judgement> judge(const Evidence& evidence);

// How many checks of that severity found a fault.
std::size_t count_failed(const std::vector<Judgement>& judgements, Severity severity);

// In both forms, what the server wrote is valid UTF-8 and cannot steer a terminal.
std::string report_text(const Evidence& evidence, const std::vector<Judgement>& judgements);
boost::json::value report_json(const Evidence& evidence, const std::vector<Judgement>& judgements);

}  // namespace bundlehost::doctor
