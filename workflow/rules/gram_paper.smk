# Sections 2 and 3 of the gram paper. Its models and the notes of its tables are in gramvec.papers.gram.


rule table_analogy:
    """Table 1: word and phrase analogies."""
    input:
        scores=scores_of(gram.rows, "gram"),
    output:
        **table("gram-1-analogy"),
    log:
        LOGS / "table_analogy.log",
    benchmark:
        BENCHMARKS / "table_analogy.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        rows=list(gram.rows.values()),
        published={key: published("gram")[key] for key in ("analogy", "phrases")},
        notes=lambda wildcards: gram.analogy_notes(),
        version=version_of("table_analogy"),
    script:
        "../scripts/table_analogy.py"


rule table_similarity:
    """Table 2: word and phrase similarity."""
    input:
        scores=scores_of(gram.rows, "gram"),
    output:
        **table("gram-2-similarity"),
    log:
        LOGS / "table_similarity.log",
    benchmark:
        BENCHMARKS / "table_similarity.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        rows=list(gram.rows.values()),
        published=published("gram")["similarity"],
        titles=set_titles(study.sources),
        notes=lambda wildcards: gram.similarity_notes(),
        version=version_of("table_similarity"),
    script:
        "../scripts/table_similarity.py"


rule score_sentiment:
    """A sentiment network that starts from a model's vectors or from random ones, and reads words or grams."""
    input:
        sentences=lambda wildcards: sources["sst"],
        vectors=lambda wildcards: vectors_of(name) if (name := gram.networks[wildcards.network].vectors) else [],
        grams=lambda wildcards: (
            lattice_of(study.runs[gram.largest]) if gram.networks[wildcards.network].reads_grams else []
        ),
    output:
        scores=WORK / "scores/sentiment/{network}.csv",
    log:
        LOGS / "score_sentiment/{network}.log",
    benchmark:
        BENCHMARKS / "score_sentiment/{network}.tsv"
    wildcard_constraints:
        network=one_of(gram.networks),
    priority: 1
    conda:
        "../envs/gramvec.yaml"
    threads: machine.threads()
    resources:
        mem_mb=machine.memory(base_mb=700, per_byte=1),
        runtime=machine.minutes(),
    params:
        dim=lambda wildcards: gram.networks[wildcards.network].dim,
        seeds=gram.sentiment_seeds,
        version=version_of("score_sentiment"),
    script:
        "../scripts/score_sentiment.py"


rule table_sentiment:
    """Table 3: sentiment."""
    input:
        scores=expand(rules.score_sentiment.output.scores, network=list(gram.networks)),
    output:
        **table("gram-3-sentiment"),
    log:
        LOGS / "table_sentiment.log",
    benchmark:
        BENCHMARKS / "table_sentiment.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        rows=[network.row for network in gram.networks.values()],
        published=published("gram")["sentiment"],
        notes=lambda wildcards: gram.sentiment_notes(),
        version=version_of("table_sentiment"),
    script:
        "../scripts/table_sentiment.py"


rule figure_tokenization:
    """Figure 1: the ways to split one sentence."""
    input:
        grams=lattice_of(study.runs[gram.largest]),
    output:
        **figure("gram-1-tokenization"),
    log:
        LOGS / "figure_tokenization.log",
    benchmark:
        BENCHMARKS / "figure_tokenization.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(per_byte=0),
        runtime=machine.minutes(),
    params:
        sentence=lambda wildcards: gram.settings.sentence,
        notes=lambda wildcards: gram.tokenization_notes(),
        version=version_of("figure_tokenization"),
    script:
        "../scripts/figure_tokenization.py"


rule figure_phrase_pca:
    """Figure 2: a phrase among its synonyms and their words."""
    input:
        vectors=[vectors_of(name) for name in gram.plotted.values()],
    output:
        **figure("gram-2-phrase-pca"),
    log:
        LOGS / "figure_phrase_pca.log",
    benchmark:
        BENCHMARKS / "figure_phrase_pca.tsv"
    conda:
        "../envs/gramvec.yaml"
    resources:
        mem_mb=machine.memory(),
        runtime=machine.minutes(),
    params:
        vectors_names=list(gram.plotted),
        center=lambda wildcards: gram.settings.center,
        synonyms=gram.settings.synonyms,
        notes=lambda wildcards: gram.phrase_pca_notes(),
        version=version_of("figure_phrase_pca"),
    script:
        "../scripts/figure_phrase_pca.py"
