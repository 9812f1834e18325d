# Tags and synsets, for the gram paper's appendix.

stage("annotate", "annotation.annotate:annotate", parallel=True, base_mb=1000, memory=0.5, minutes=10, priority=3)
stage("combine_signals", "annotation.combine:write_signals", parallel=True, memory=0, priority=3)
