# From vectors to scores.

stage("score_model", "report.measure:measure", parallel=True, memory=1, minutes=5)
stage("score_sweep", "report.measure:measure_sweep", memory=0.5)
stage("score_sentiment", "evaluation.sentiment:score_sentiment", parallel=True, base_mb=700, memory=1, priority=1)
stage("score_ratio", "evaluation.ratio:score_ratio", base_mb=800, memory=0.1, minutes=2, priority=1)
stage("score_disambiguation", "evaluation.disambiguation:score_disambiguation", base_mb=600)
stage("score_unknown_words", "evaluation.guesses:score_unknown_words")
