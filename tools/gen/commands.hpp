// Each command takes the words after its name, and returns the exit status.
#pragma once

#include <string>
#include <vector>

namespace gen {

int search_command(const std::vector<std::string> &words);
int check_command(const std::vector<std::string> &words);
int chain_command(const std::vector<std::string> &words);
int tables_command(const std::vector<std::string> &words);

} // namespace gen
