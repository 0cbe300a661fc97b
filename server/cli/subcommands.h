/* Each subcommand takes the arguments from its own name on, and returns the exit status. */
#pragma once

#include "cli/io/exit_status.h"

enum exit_status backup_main(int argc, char **argv);
enum exit_status check_main(int argc, char **argv);
enum exit_status salvage_main(int argc, char **argv);
enum exit_status serve_main(int argc, char **argv);
enum exit_status run_main(int argc, char **argv);
enum exit_status replay_main(int argc, char **argv);
enum exit_status migrate_main(int argc, char **argv);
enum exit_status reset_admin_main(int argc, char **argv);
