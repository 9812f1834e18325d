# Definitions, synonyms and lists, for the salience paper.

stage("read_gcide", "knowledge.gcide:write_gcide", memory=40, priority=3)
stage("read_wordnet", "knowledge.glosses:write_wordnet", memory=30, priority=3)
stage("extract_lists", "knowledge.lists:extract_part", parallel=True, minutes=60, priority=3)
stage("extract_tagged_lists", "knowledge.lists:extract_vertical", parallel=True, memory=1, minutes=30, priority=3)
stage("gather_lists", "knowledge.gather:gather_lists", memory=10, priority=3)
stage("number_terms", "knowledge.numbering:write_terms", memory=20, priority=3)
