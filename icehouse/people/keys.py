"""Secrets that stand for a person: API tokens and device links. Only a fingerprint is stored."""

import hashlib
import secrets


def new_secret() -> str:
    # Hexadecimal, so that no chat app takes its last character for punctuation.
    return secrets.token_hex(20)


def fingerprint(secret: str) -> str:
    """A secret is too long to guess, so its hash needs no salt and need not be slow."""
    return hashlib.sha256(secret.encode()).hexdigest()
