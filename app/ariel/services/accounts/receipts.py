"""Remembers what came of each form, so that a second sending gets the same response and does nothing.

A receipt can hold a new key or a session's cookie, so it is sealed with a token that only the browser can give.
"""

import base64
import hmac
from typing import Literal

from cryptography.fernet import Fernet, InvalidToken
from pydantic import TypeAdapter

from ariel import limits
from ariel.records import now
from ariel.records.changes import Receipt
from ariel.services.runtime import Runtime
from ariel.store import receipts

_RECEIPT = TypeAdapter(Receipt)


def seal_of(token: str, use: bytes = b"receipt") -> Fernet:
    """Encrypts for the one browser that has this token."""
    return Fernet(base64.urlsafe_b64encode(hmac.digest(token.encode(errors="replace"), use, "sha256")))


def claim_receipt(runtime: Runtime, receipt_id: str) -> bool:
    """Of all the sendings of one form, on any replica, one gets True."""
    with runtime.database.write() as connection:
        return receipts.claim(connection, receipt_id, now() + limits.RECEIPT)


def keep_receipt(runtime: Runtime, receipt_id: str, token: str, user_id: str | None, receipt: Receipt) -> None:
    sealed = seal_of(token).encrypt(_RECEIPT.dump_json(receipt))
    with runtime.database.write() as connection:
        receipts.finish(connection, receipt_id, user_id, sealed)
        if user_id:
            receipts.keep_latest(connection, user_id, limits.RECEIPTS)


def find_receipt(runtime: Runtime, receipt_id: str, token: str) -> Receipt | Literal["under way"] | None:
    with runtime.database.read() as connection:
        row = receipts.find(connection, receipt_id)
    if row is None:
        return None
    try:
        return _RECEIPT.validate_json(seal_of(token).decrypt(row.sealed)) if row.sealed else "under way"
    except InvalidToken:
        return None  # It is another browser's.


def drop_receipt(runtime: Runtime, receipt_id: str) -> None:
    with runtime.database.write() as connection:
        receipts.remove(connection, receipt_id)
