import weakref

from tests.support.engine import flow_of, history_of, profile_of, rule


def test_a_dropped_profile_is_freed_without_waiting_for_the_collector():
    profile = profile_of(history_of(approved=[("passport number", "bank", "open an account")]))
    rule(flow_of("name", "bank", "open an account"), profile.without_llm)
    dropped = weakref.ref(profile)
    del profile
    assert dropped() is None
