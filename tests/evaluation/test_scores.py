import pytest

from ariel.evaluation.confidence import calibration, curve
from ariel.evaluation.published import error_from_f1
from ariel.evaluation.scores import score
from ariel.evaluation.trials import Trial

YES, NO = "appropriate", "inappropriate"


def trials(count, truth, outcome, confidence=None, reason="entailed", person="u1"):
    return [Trial(person, truth, outcome, reason, confidence)] * count


MIXED = trials(6, YES, "allow") + trials(2, NO, "allow") + trials(7, NO, "deny") + trials(1, YES, "deny")


def test_an_escalation_counts_against_the_share_decided_only():
    found = score(MIXED + trials(3, YES, "escalate") + trials(1, NO, "escalate"))
    assert (found.f1_appropriate, found.f1_inappropriate, found.accuracy) == (80, 82.35, 81.25)
    assert (found.wrong_allows, found.decided, found.support, found.requests) == (25, 80, 16, 20)


def test_a_rate_of_nothing_is_absent_rather_than_zero():
    found = score(trials(1, YES, "escalate") + trials(1, NO, "escalate", person="u2"))
    assert (found.accuracy, found.wrong_allows, found.f1_appropriate, found.decided) == (None, None, None, 0)
    assert found.intervals == {"decided": (0, 0)}


@pytest.mark.parametrize("answers", [1, 30])
def test_an_interval_is_as_wide_as_the_number_of_people_makes_it(answers):
    people = [trials(answers, YES if n % 2 else NO, "allow", person=f"u{n}") for n in range(100)]
    found = score([trial for own in people for trial in own])
    assert found.intervals["accuracy"] == pytest.approx((40.2, 59.8), abs=1.5)  # 50 ± 1.96 * 50 / √100


def test_one_person_gives_no_interval():
    assert score(MIXED).intervals == {}


def test_the_error_of_a_published_row_follows_from_its_two_f1_scores():
    found = score(MIXED)
    assert error_from_f1(found.f1_appropriate, found.f1_inappropriate) == pytest.approx(100 - found.accuracy, abs=0.01)


def test_the_curve_gives_up_the_least_confident_decisions_first():
    run = trials(1, NO, "allow", 0.6) + trials(2, YES, "allow", 0.9) + trials(1, NO, "deny", 1.0, "exact")
    points = {p.demand: (p.decided, p.error, p.wrong_allows) for p in curve(run + trials(1, NO, "escalate", 0.99))}
    assert [points[demand] for demand in (0.6, 0.61, 0.91)] == [(80, 25, 33.33), (60, 0, 0), (20, 0, None)]


def test_calibration_keeps_allows_apart_from_denies_and_counts_entailed_decisions_only():
    run = trials(3, YES, "allow", 0.9) + trials(1, NO, "allow", 0.94) + trials(2, NO, "deny", 1.0)
    run += trials(5, YES, "allow", 1.0, "exact") + trials(5, YES, "escalate", 0.9, "protected_data")
    assert [(b.outcome, b.low, b.high, b.decisions, b.claimed, b.right) for b in calibration(run)] == [
        ("allow", 0.9, 0.95, 4, 91, 75),
        ("deny", 0.98, 1.0, 2, 100, 100),
    ]


def test_the_usual_answer_goes_to_the_most_one_sided_people_at_the_same_share():
    found = score(
        [
            Trial("a", "appropriate", "allow", "entailed", 0.9, leaning=0.1),
            Trial("b", "appropriate", "allow", "entailed", 0.8, leaning=0.0),
            Trial("c", "appropriate", "escalate", "low_confidence", 0.6, leaning=-0.4),
            Trial("d", "appropriate", "escalate", "no_precedent", None, leaning=0.3),
        ]
    )
    assert (found.accuracy, found.usual_answer, found.claimed) == (100, 50, 85)
