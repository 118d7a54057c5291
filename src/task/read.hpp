// Reads a task's file. Every error is a BadRequest that names the line.
#pragma once

#include "config/table.hpp"
#include "task/task.hpp"

namespace bunker::task {

// YAML, or JSON.
config::Table read_document(const std::filesystem::path& file);
// It finds the images too, so that nothing runs if one is missing.
Task read_task(const config::Table& document, const std::filesystem::path& file);

}  // namespace bunker::task
