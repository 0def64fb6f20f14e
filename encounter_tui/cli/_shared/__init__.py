"""What the subcommands share. The underscore keeps it from being taken for one."""
