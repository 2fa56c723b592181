"""Moves the clock of every API in this process, so that no test sleeps until a deadline."""

from datetime import timedelta
from types import SimpleNamespace

from ariel import records


def advance(monkeypatch, **duration):
    clock, step = records.datetime, timedelta(**duration)
    monkeypatch.setattr(records, "datetime", SimpleNamespace(now=lambda zone: clock.now(zone) + step))
