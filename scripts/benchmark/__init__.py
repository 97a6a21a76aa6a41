"""Times the installed app in a real pty, beside a Textual app that does nothing. POSIX only."""
