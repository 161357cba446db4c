#pragma once

#include "common/doctor/evidence.hpp"
#include "common/doctor/options.hpp"

namespace bundlehost::doctor {

// Finds files under the URL, and asks for them as loaders do. Whatever goes wrong is part of the evidence.
Evidence probe(const Options& options);

}  // namespace bundlehost::doctor
