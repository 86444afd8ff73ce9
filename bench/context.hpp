// What a reader of the results must know of this machine and this build.
#pragma once

#include <map>
#include <string>

namespace bench {

using Context = std::map<std::string, std::string>;

// It names the peers once their benchmarks have been added.
Context describe_context();

} // namespace bench
