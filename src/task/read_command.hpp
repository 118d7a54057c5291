// Reads the three actions that run a command.
#pragma once

#include "config/table.hpp"
#include "task/task.hpp"

namespace bunker::task {

inline constexpr const char* compile_action = "seele/run-judge/compile@1";
inline constexpr const char* run_action = "seele/run-judge/run@1";
inline constexpr const char* container_action = "seele/run-container@1";

std::vector<std::string> command_keys(const std::string& action);
Command read_command(const config::Table& step, const std::string& action);

}  // namespace bunker::task
