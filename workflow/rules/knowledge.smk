# Definitions, synonyms and lists, for the salience paper.

stage("read_gcide", "knowledge.gcide:write_gcide", memory=0, priority=3)
stage("read_wordnet", "knowledge.glosses:write_wordnet", memory=0, priority=3)
stage("extract_lists", "knowledge.lists:extract_part", parallel=True, base_mb=800, memory=0, minutes=30, priority=3)
stage("extract_tagged_lists", "knowledge.lists:extract_vertical", parallel=True, base_mb=800, memory=0, priority=3)
stage("gather_lists", "knowledge.join_lists:gather_lists", memory=0, priority=3)
stage("number_terms", "knowledge.numbering:write_terms", base_mb=600, memory=0, priority=3)
