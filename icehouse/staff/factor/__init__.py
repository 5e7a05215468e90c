"""The second factor: a code from an authenticator app, which the admin asks of staff."""
