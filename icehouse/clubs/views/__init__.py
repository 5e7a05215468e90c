"""The pages of clubs and events. Each works as plain forms, and a socket keeps it live."""
