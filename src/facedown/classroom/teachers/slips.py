"""Issuing and revoking slips. Whoever prints a slip can sign in with it, so no teacher has one."""

from collections.abc import Collection

from facedown.accounts import models
from facedown.accounts.service import new_slip_code, slip_digest
from facedown.classroom import access
from facedown.db.writer import Transaction


def issue(transaction: Transaction, player_ids: Collection[str], now: float) -> dict[str, str]:
    """New codes, by player, in place of older ones. Only their digests are stored."""
    codes = {player_id: new_slip_code() for player_id in _students(transaction, player_ids)}
    digests = {player_id: slip_digest(code) for player_id, code in codes.items()}
    models.set_slips(transaction, digests, now)
    return codes


def revoke(transaction: Transaction, player_ids: Collection[str]) -> None:
    """Ends slips and sign-ins. Passwords end too, as whoever found a slip may have set one."""
    for player_id in _students(transaction, player_ids):
        models.set_password(transaction, player_id, models.no_password())


def _students(transaction: Transaction, player_ids: Collection[str]) -> Collection[str]:
    """Leaves out teachers and guests."""
    return models.lock_accounts(transaction, access.manageable(transaction, player_ids))
