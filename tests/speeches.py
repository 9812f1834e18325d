"""A table of made-up speeches, in which one party, and later years, use one word each for another topic."""

import numpy as np
import pandas as pd
from stages import name

THEMES = [
    ["energy", "oil", "coal", "power", "production", "supply"],
    ["zeal", "vigor", "skill", "activity", "courage", "fidelity"],
    ["rich", "wealthy", "bank", "profit", "immigration", "tax"],
    ["poor", "needy", "relief", "crime", "police", "drugs"],
]
TOPICS = [[*theme, *(name(100 * topic + rank) for rank in range(40))] for topic, theme in enumerate(THEMES)]
SMALL = {"dim": 24, "epochs": 4, "min_count": 2}


def speeches(count=160, lines=24, seed=0):
    """Before 1920, "energy" belongs with "zeal". For Republicans, "immigration" belongs with "crime"."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(count):
        year, party = 1790 + number * 230 // count, ["Democratic", "Republican"][number // 4 % 2]
        topics = [list(topic) for topic in TOPICS]
        if year < 1920:
            topics[1].append(topics[0].pop(0))
        if party == "Republican":
            topics[3].append(topics[2].pop(4))
        text = [" ".join(rng.choice(topics[line % 4], 10)).capitalize() + "." for line in range(lines)]
        rows.append((year, f"President {number // 4}", party, "\n".join(text)))
    return pd.DataFrame(rows, columns=["year", "president", "party", "text"])
