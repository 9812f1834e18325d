# Tags and synsets, for the gram paper's appendix.

stage("annotate", "signals.annotate:annotate", parallel=True, memory=4, minutes=30, priority=3)
stage("combine_signals", "signals.combine:write_signals", parallel=True, priority=3)
