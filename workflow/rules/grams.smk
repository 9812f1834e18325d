# From the token stream to words and phrases.

stage("count_grams", "grams.count:count_grams", parallel=True, memory=1, minutes=5, priority=3)
stage("choose_grams", "grams.choose:choose_grams", parallel=True, base_mb=1000, memory=0.1, minutes=5, priority=3)
stage("commonest_grams", "grams.choose:write_grams", parallel=True, base_mb=1000, memory=0.1, minutes=5, priority=3)
stage("tokenize", "grams.tokenize:tokenize", parallel=True, memory=0, minutes=2, priority=3)
