"""Chooses the fit's constants with one study left out, and scores them on that study:

python benchmarks/constants.py education.csv agents.csv chatbots.csv
"""

import math
import sys
from itertools import product
from pathlib import Path
from statistics import fmean

from ariel.engine.profile import Policy
from ariel.evaluation.cases import Draw, draw_cases, read_sample
from ariel.evaluation.scores import score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import run_trials
from ariel.ladders import belief, facets
from ariel.norms.load import load_norms
from ariel.settings import Settings

TRUSTS, GROUP_VARIANCES, SHARPNESSES = (0.25, 0.5, 1.0), (1.0, 2.0, 4.0), (1.0, 1.2)
DRAWS = {"education": (Draw(60, 10, 1), Draw(8, 10, 1)), "agents": (Draw(),), "chatbots": (Draw(15, 5, 2),)}


def use(constants):
    facets._NORMS_TRUST, belief._GROUP_VARIANCE, belief._SHARPNESS = constants


def losses(cases, engine):
    """The log loss of every request's chance, decided or not."""
    for case in cases:
        profile = engine.profile(case.history, Policy())
        for judgment in case.incoming:
            hints = engine.resemblance.place(judgment.flow, profile)
            flow = profile.parse(judgment.flow, None, hints)[0]
            chance = profile.ladders.chance(flow, profile.ladders.placements(flow, hints), hints).value
            yield -math.log(chance if judgment.verdict == "appropriate" else 1 - chance)


if __name__ == "__main__":
    engine, studies, loss = Engine.open(load_norms(), Settings()), {}, {}
    for (name, draws), path in zip(DRAWS.items(), sys.argv[1:], strict=True):
        studies[name] = [draw_cases(read_sample(Path(path).read_bytes()), draw) for draw in draws]
    for constants in product(TRUSTS, GROUP_VARIANCES, SHARPNESSES):
        use(constants)
        loss[constants] = {name: fmean(fmean(losses(each, engine)) for each in own) for name, own in studies.items()}
    print("Best on all:", min(loss, key=lambda constants: sum(loss[constants].values())))
    print("| Left out | Trust, variance, sharpness | Accuracy | Claimed | Usual answer | Decided |")
    print("|---|---|--:|--:|--:|--:|")
    for name, own in studies.items():
        use(chosen := min(loss, key=lambda constants: sum(loss[constants].values()) - loss[constants][name]))
        for cases in own:
            found = score(run_trials(cases, engine.under({"": Policy()}))[""])
            print(
                f"| {name} | {chosen} | {found.accuracy} | {found.claimed} | {found.usual_answer} | {found.decided} |"
            )
