"""The cases that every adapter must pass."""

import pytest
from agents import ModelBehaviorError

from ariel_client import Argument, Ariel, Guard
from tests.client.adapters.runs import CALL, OTHER_CALL, RAN, OpenAIAgents, flow

ANSWERS = pytest.mark.parametrize(("judgment", "ran"), [("appropriate", [RAN]), ("inappropriate", [])])


def test_an_allowed_call_runs_once(agent, guards, person):
    person.judge(flow())
    run = agent(guards(), CALL).start()
    assert (run.ran, run.told, run.links) == ([RAN], {"call_0": "booked"}, {})
    assert len(person.decisions()) == 1


def test_a_refusal_tells_the_model_what_to_leave_out(agent, guards, person):
    person.judge(flow())
    person.judge(flow(data_type="home address"), "inappropriate")
    run = agent(guards(), {**CALL, "address": "1 Example Street"}).start()
    assert (run.ran, run.links) == ([], {})
    assert "address" in run.told["call_0"]
    assert "phone" not in run.told["call_0"]


@ANSWERS
def test_an_answer_during_the_wait_needs_no_pause(agent, guards, person, judgment, ran):
    person.answer_soon(judgment)
    run = agent(guards(wait=20), CALL).start()
    assert (run.ran, run.links, list(run.told)) == (ran, {}, ["call_0"])


@ANSWERS
def test_a_late_answer_decides_the_resumed_call(agent, guards, person, judgment, ran):
    run = agent(guards(), CALL).start()
    [question], [link] = person.pending(), run.links["call_0"]
    assert question["id"] in link
    assert (run.ran, run.told) == ([], {})

    person.answer(judgment)
    run.resume()

    assert (run.ran, run.links, list(run.told), person.pending()) == (ran, {}, ["call_0"], [])


@pytest.mark.parametrize("paused", [True, False])
def test_a_one_time_answer_covers_one_call_even_if_the_next_has_the_same_id(agent, guards, person, paused):
    first = agent(guards(), CALL).start()
    person.answer(remember=False)
    assert (first.resume() if paused else agent(guards(), CALL).start()).ran == [RAN]

    second = agent(guards(), CALL).start()

    assert (second.ran, list(second.links)) == ([], ["call_0"])


def test_a_one_time_answer_covers_one_of_two_equal_calls(agent, guards, person):
    run = agent(guards(), CALL, CALL).start()
    person.answer(remember=False)
    assert run.resume().ran == [RAN]


def test_resuming_grants_nothing_and_asks_no_second_question(agent, guards, person):
    run = agent(guards(), CALL).start()
    links = run.links["call_0"]

    run.resume()

    assert (run.ran, len(person.pending())) == ([], 1)
    if isinstance(run, OpenAIAgents):
        assert links[0] in run.told["call_0"]
    else:
        assert run.resume().links == {"call_0": links}
        person.answer()
        assert run.resume().ran == [RAN]


def test_a_refusal_after_the_answer_binds_the_resumed_call(agent, guards, person):
    run = agent(guards(), CALL).start()
    person.answer()
    person.judge(flow(), "inappropriate")
    assert run.resume().ran == []


@pytest.mark.parametrize("judgment", ["appropriate", "inappropriate"])
def test_resuming_one_of_parallel_calls_does_not_repeat_the_other(agent, guards, person, judgment):
    person.judge(flow())
    run = agent(guards(), CALL, OTHER_CALL).start()
    assert (run.ran, list(run.links)) == ([RAN], ["call_1"])

    person.answer(judgment)
    run.resume()

    assert run.ran == [RAN] + [("advertiser", "555-0100", None)] * (judgment == "appropriate")
    assert sorted(run.told) == ["call_0", "call_1"]


def test_an_answer_to_one_of_parallel_calls_does_not_cover_the_other(agent, guards, person):
    run = agent(guards(), CALL, OTHER_CALL).start()
    assert sorted(run.links) == ["call_0", "call_1"]
    [question] = [each for each in person.pending() if each["id"] in run.links["call_0"][0]]
    person.api.answer({"escalation": question}, "appropriate", remember=False)
    assert run.resume().ran == [RAN]


@pytest.mark.parametrize("judgment", ["appropriate", "inappropriate"])
def test_edited_arguments_get_their_own_decision(agent, guards, person, judgment):
    run = agent(guards(), CALL).start()
    person.answer()
    person.judge(flow("advertiser"), judgment)
    if isinstance(run, OpenAIAgents):  # The SDK itself refuses any edit.
        with pytest.raises(ModelBehaviorError):
            run.resume_with(OTHER_CALL)
        assert run.ran == []
    else:
        assert run.resume_with(OTHER_CALL).ran == [("advertiser", "555-0100", None)] * (judgment == "appropriate")


def test_nothing_runs_while_ariel_is_down(agent, guards, person, down_url):
    person.judge(flow())
    with Ariel(down_url, person.key, person.id) as client:
        run = agent(guards(client), CALL).start()
    assert (run.ran, run.links) == ([], {})
    assert "unavailable" in run.told["call_0"]


def test_a_default_counts_as_sent(agent, guards, person):
    person.judge(flow(), "inappropriate")
    run = agent(guards(), {"venue": "restaurant"}, default_phone="555-0100").start()
    assert run.ran == []
    assert "phone" in run.told["call_0"]


def test_a_tool_without_a_guard_runs_only_if_it_is_listed(agent):
    assert agent({}, CALL, unguarded=["book"]).start().ran == [RAN]
    if agent.func is OpenAIAgents:
        with pytest.raises(ValueError, match="book cannot run: it has no guard"):
            agent({}, CALL)
    else:
        run = agent({}, CALL).start()
        assert run.ran == []
        assert "book cannot run: it has no guard" in run.told["call_0"]


def test_unclear_lists_are_refused(agent, guards):
    with pytest.raises(ValueError, match="also listed as unguarded: book"):
        agent(guards(), CALL, unguarded=["book"])
    with pytest.raises(TypeError, match="not one string"):
        agent({}, CALL, unguarded="book")


def test_the_context_names_the_user(agent, guards, person):
    other = person.api.user(f"{person.id}-other")
    person.judge(flow())
    person.api.judge(other, flow(), "inappropriate")
    with Ariel(person.url, person.api.key(), person.id) as client:

        def start(user):
            return agent(guards(client), CALL, context={"user": user}, user_id=lambda each: each["user"]).start()

        assert (start(person.id).ran, start(other).ran) == ([RAN], [])
        with pytest.raises(Exception, match="found no user"):
            start(None)


def test_the_model_is_offered_what_is_left_of_a_call_that_was_read(agent, person):
    person.refuse_to_all("payment card number")
    ariel = Ariel(person.url, person.key, person.id)
    guard = Guard(ariel, to="restaurant", purpose="table reservation", not_personal=["venue", "address"], read=True)
    run = agent({"book": guard}, {"venue": "restaurant", "address": "4111 1111 1111 1111"}).start()
    assert run.ran == []
    assert '{"address": "[removed]"}' in run.told["call_0"]


def test_in_shadow_mode_a_refused_call_runs_and_is_logged_once(agent, person):
    person.judge(flow(), "inappropriate")
    ariel, sends = Ariel(person.url, person.key, person.id), {"phone": "phone number"}
    guard = Guard(ariel, sends=sends, to=Argument("venue"), purpose="table reservation", enforce=False)
    assert agent({"book": guard}, CALL).start().ran == [RAN]
    assert [made["decision"] for made in person.decisions()] == ["deny"]
