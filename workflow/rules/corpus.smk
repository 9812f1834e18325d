# From sources to the token stream. The fields of a line are those of gramvec.workflow.resources.Stage.

stage("download", "corpus.download:fetch", login_node=True, priority=3)
stage("unpack", "corpus.unpack:unpack", memory=4)
stage("bundle", "corpus.unpack:bundle")
stage("extract_dump", "corpus.extract:extract", parallel=True, memory=1, minutes=40, priority=3)
stage("interleave", "corpus.mix:interleave", memory=6, priority=3)
stage("encode_part", "corpus.encode:encode_part", parallel=True, memory=0.2, priority=3)
stage("gather_stream", "corpus.gather:gather_stream", parallel=True, base_mb=700, memory=0.5, minutes=2, priority=3)
