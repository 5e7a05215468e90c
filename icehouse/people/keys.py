"""Secrets that stand for a person: API tokens and device links. Only a fingerprint is stored."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac


def new_secret() -> str:
    # Hexadecimal, so that no chat app takes its last character for punctuation.
    return secrets.token_hex(20)


def derived_secret(purpose: str, *parts: object) -> str:
    """A secret that can be worked out again from its parts, of which one must be secret too."""
    joined = ":".join(map(str, parts))
    return salted_hmac(f"icehouse.{purpose}", joined, algorithm="sha256").hexdigest()[:40]


def fingerprint(secret: str) -> str:
    """A secret is too long to guess, so its hash needs no salt and need not be slow."""
    return hashlib.sha256(secret.encode()).hexdigest()
