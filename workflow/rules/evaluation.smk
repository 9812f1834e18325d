# From vectors to scores.

stage("score_model", "reporting.measure:measure", parallel=True, memory=4, minutes=20)
stage("score_sweep", "reporting.measure:measure_sweep", memory=0.5)
stage("score_sentiment", "evaluation.sentiment:score_sentiment", parallel=True, minutes=30, priority=1)
stage("score_ratio", "evaluation.ratio:score_ratio", minutes=30, priority=1)
stage("score_disambiguation", "evaluation.senses:score_disambiguation", memory=30)
stage("score_unknown_words", "evaluation.unknown:score_unknown_words", memory=4)
