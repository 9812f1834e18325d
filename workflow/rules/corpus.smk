# From sources to the token stream. The fields of a line are those of gramvec.workflow.resources.Stage.

stage("download", "sources.download:fetch", login_node=True, priority=3)
stage("unpack", "sources.unpack:unpack", memory=4)
stage("bundle", "sources.unpack:bundle")
stage("extract_dump", "sources.extract:extract", parallel=True, memory=1, minutes=40, priority=3)
stage("interleave", "sources.mix:interleave", memory=6, priority=3)
stage("encode_part", "corpus.encode:encode_part", parallel=True, memory=0.2, priority=3)
stage("gather_stream", "corpus.gather:gather_stream", parallel=True, base_mb=700, memory=0.5, minutes=2, priority=3)
