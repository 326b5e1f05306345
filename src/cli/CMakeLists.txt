# `candela` needs only libc, so that `candela run` starts at once. The subcommands that read models
# are programs of their own in libexec/.
add_executable(candela_command main.c cli.c run.c)
set_target_properties(candela_command PROPERTIES OUTPUT_NAME candela)
install(TARGETS candela_command RUNTIME DESTINATION bin)
